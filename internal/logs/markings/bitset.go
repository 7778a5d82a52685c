package markings

import (
	"iter"
	"math/bits"
)

// bitset is a set of small numbers.
type bitset []uint64

func (b bitset) word(i int) uint64 {
	if i < len(b) {
		return b[i]
	}
	return 0
}

func (b bitset) has(n int) bool { return b.word(n/64)&(1<<(n%64)) != 0 }

func (b *bitset) add(n int) {
	for len(*b) <= n/64 {
		*b = append(*b, 0)
	}
	(*b)[n/64] |= 1 << (n % 64)
}

func (b bitset) count() (n int) {
	for _, word := range b {
		n += bits.OnesCount64(word)
	}
	return n
}

// all yields the members in order.
func (b bitset) all() iter.Seq[int] { return b.among(b) }

// among yields the members that other has too.
func (b bitset) among(other bitset) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range min(len(b), len(other)) {
			for word := b[i] & other[i]; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
