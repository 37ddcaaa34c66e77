// Package prefault has another core map the heap that a hook is about to use.
// Faulting it in page by page would take about a twelfth of the hook's time.
//
// It imports nothing but syscall, so that it starts ahead of the libraries' initialisers.
package prefault
