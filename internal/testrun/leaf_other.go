//go:build !linux

package testrun

func mayHoldFolders(string) bool { return true }
