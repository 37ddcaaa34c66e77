package sim

import (
	"sync"

	"github.com/flowgate/flowgate/engine/flow"
)

// Cache reads many scenarios, and loads each project's rules and each of its
// flows only once: that costs far more than to read or play a scenario. It does
// not notice edits, and the loaders that it is given may differ only in Root.
// The zero Cache is ready, and several goroutines may use it at once.
type Cache struct {
	mutex    sync.Mutex
	programs map[programKey]func() (*flow.Program, error)
}

type programKey struct {
	root, flow string
	isRules    bool
}

func (c *Cache) flow(loader flow.Loader, name string) (*flow.Program, error) {
	return c.once(programKey{root: loader.Root, flow: name}, func() (*flow.Program, error) { return loader.Load(name) })
}

func (c *Cache) rules(loader flow.Loader) (*flow.Program, error) {
	return c.once(programKey{root: loader.Root, isRules: true}, loader.Rules)
}

func (c *Cache) once(key programKey, load func() (*flow.Program, error)) (*flow.Program, error) {
	c.mutex.Lock()
	if c.programs == nil {
		c.programs = map[programKey]func() (*flow.Program, error){}
	}
	if c.programs[key] == nil {
		c.programs[key] = sync.OnceValues(load)
	}
	loaded := c.programs[key]
	c.mutex.Unlock()
	return loaded()
}
