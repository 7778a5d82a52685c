package expr

import (
	"encoding/binary"
	"math/big"
)

// Pack appends x, a value of type t, in a few bytes. Equal values give equal bytes.
func (x Value) Pack(b []byte, t Type) []byte {
	switch {
	case t == BoolType && x.Bool:
		return append(b, 1)
	case t == BoolType:
		return append(b, 0)
	case t == StringType:
		return append(binary.AppendUvarint(b, uint64(len(x.Str))), x.Str...)
	case x.Num.wide != nil:
		return Value{Str: x.Num.wide.String()}.Pack(append(b, 0), StringType)
	default:
		return binary.AppendVarint(binary.AppendUvarint(b, uint64(x.Num.dm1+1)), x.Num.n)
	}
}

// Unpack reads what Pack wrote at the start of packed, and returns the rest. A string shares packed's memory.
func Unpack(packed string, t Type) (x Value, rest string) {
	head, packed := Uvarint(packed)
	switch {
	case t == BoolType:
		return Value{Bool: head == 1}, packed
	case t == StringType:
		return Value{Str: packed[:head]}, packed[head:]
	case head == 0:
		x, rest = Unpack(packed, StringType)
		wide, _ := new(big.Rat).SetString(x.Str)
		return Value{Num: Num{wide: wide}}, rest
	default:
		zigzag, rest := Uvarint(packed)
		return Value{Num: Num{n: int64(zigzag>>1) ^ -int64(zigzag&1), dm1: int64(head) - 1}}, rest
	}
}

// Uvarint is binary.Uvarint for a string that is known to start with one.
func Uvarint(packed string) (n uint64, rest string) {
	for at := 0; ; at++ {
		n |= uint64(packed[at]&0x7f) << (7 * at)
		if packed[at] < 0x80 {
			return n, packed[at+1:]
		}
	}
}
