package build

import (
	"fmt"
	"math"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
)

// Tokens reads a number of tokens. Its limit keeps sums of weights far from overflow.
func Tokens(text string) (int, error) {
	n, err := expr.ParseNum(strings.TrimSpace(text))
	if err != nil || !n.IsInt() || n.Sign() < 0 {
		return 0, fmt.Errorf("%.40q is not a whole number of tokens", text)
	}
	tokens, ok := n.Int64()
	if !ok || tokens > math.MaxInt32 {
		return 0, fmt.Errorf("%.40s is above the limit of %d tokens", text, math.MaxInt32)
	}
	return int(tokens), nil
}
