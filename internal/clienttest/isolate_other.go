//go:build !linux

package clienttest

import "errors"

var errNoNamespaces = errors.New("it takes Linux's namespaces; unset " + toolsVariable + " to skip these tests")

func isolate() (int, error) { return 0, errNoNamespaces }

func settleIn() error { return errNoNamespaces }
