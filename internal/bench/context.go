//go:build unix

package main

func (l *lab) printContext() {}
