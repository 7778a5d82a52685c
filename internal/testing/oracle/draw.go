package oracle

import (
	"math/bits"

	"pgregory.net/rapid"
)

// dice draws evenly, where rapid's own numbers favour the ends of their range. A case shrinks toward the first choice.
type dice struct{ *rapid.T }

var coin = rapid.Bool()

// below returns a number from 0 to n-1.
func (d dice) below(n int) int {
	width, x := bits.Len(uint(n))+2, 0
	for range width {
		x <<= 1
		if coin.Draw(d.T, "") {
			x++
		}
	}
	return x * n >> width
}

func (d dice) between(least, most int) int { return least + d.below(most-least+1) }

func (d dice) oneIn(n int) bool { return d.below(n) == n-1 }

func pick[T any](d dice, choices ...T) T { return choices[d.below(len(choices))] }

func generator[T any](draw func(dice) T) *rapid.Generator[T] {
	return rapid.Custom(func(t *rapid.T) T { return draw(dice{t}) })
}
