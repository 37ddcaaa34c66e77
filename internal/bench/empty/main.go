// Command empty is the yardstick: what it costs to start any Go program.
package main

func main() {}
