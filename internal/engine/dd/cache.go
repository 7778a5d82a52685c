package dd

// Cache maps pairs of one Store's nodes to nodes. The zero Cache is empty.
// It is an open-addressed table, which spares the operations on diagrams half the cost of a map.
type Cache struct {
	entries []entry
	used    int
}

type entry struct {
	key   uint64
	value *Node // nil in a free slot
}

func pairKey(f, g *Node) uint64 { return uint64(f.id)<<32 | uint64(g.id) }

// slot returns the entry of a key, or the free one in which it belongs.
func (c *Cache) slot(key uint64) *entry {
	mask := uint64(len(c.entries) - 1)
	for i := mix(key); ; i++ {
		if e := &c.entries[i&mask]; e.value == nil || e.key == key {
			return e
		}
	}
}

// mix spreads all bits of x over the low ones.
func mix(x uint64) uint64 {
	x = (x ^ x>>29) * 0x9e3779b97f4a7c15
	return x >> 32
}

// Get returns what was put for f and g, or nil.
func (c *Cache) Get(f, g *Node) *Node {
	if c.used == 0 {
		return nil
	}
	return c.slot(pairKey(f, g)).value
}

// Put remembers a value for f and g.
func (c *Cache) Put(f, g, value *Node) {
	if 3*c.used >= 2*len(c.entries) {
		c.grow()
	}
	key := pairKey(f, g)
	e := c.slot(key)
	if e.value == nil {
		c.used++
	}
	*e = entry{key, value}
}

func (c *Cache) grow() {
	old := c.entries
	c.entries = make([]entry, max(8, 2*len(old)))
	for _, e := range old {
		if e.value != nil {
			*c.slot(e.key) = e
		}
	}
}
