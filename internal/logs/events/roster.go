package events

import (
	"hash/maphash"
	"strings"
)

// roster holds the cases of a table, which all stay open to its end, in the order of their first events.
// A case takes about 60 bytes and its name: half of what a Go map and a slice would take.
type roster[S any] struct {
	blocks [][]Case[S] // a case never moves
	count  int
	slots  []uint32 // open addressing: a case's number plus 1, or 0
	seed   maphash.Seed
	names  strings.Builder // the latest block of names
}

const rosterBlock = 1024

func (r *roster[S]) at(number int) *Case[S] { return &r.blocks[number/rosterBlock][number%rosterBlock] }

func (r *roster[S]) slot(name string) *uint32 {
	for i := maphash.String(r.seed, name); ; i++ {
		if slot := &r.slots[i&uint64(len(r.slots)-1)]; *slot == 0 || r.at(int(*slot-1)).Name == name {
			return slot
		}
	}
}

// find returns the case of a name. One that it had to add has nothing but the name.
func (r *roster[S]) find(name string) (c *Case[S], added bool) {
	if 2*r.count >= len(r.slots) {
		r.slots, r.seed = make([]uint32, max(2*len(r.slots), rosterBlock)), maphash.MakeSeed()
		for i := range r.count {
			*r.slot(r.at(i).Name) = uint32(i + 1)
		}
	}
	slot := r.slot(name)
	if *slot != 0 {
		return r.at(int(*slot - 1)), false
	}
	if r.count%rosterBlock == 0 {
		r.blocks = append(r.blocks, make([]Case[S], rosterBlock))
	}
	if r.names.Len()+len(name) > r.names.Cap() {
		r.names.Reset()
		r.names.Grow(max(len(name), 16<<10))
	}
	r.names.WriteString(name)
	c = r.at(r.count)
	r.count++
	c.Name, *slot = r.names.String()[r.names.Len()-len(name):], uint32(r.count)
	return c, true
}
