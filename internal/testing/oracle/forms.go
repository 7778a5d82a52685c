package oracle

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
)

// This file evaluates the two forms of a condition that are meant for other programs. A value is a bool, a string,
// an integer or a rational. What is ill-formed or ill-sorted panics.

type (
	integer  struct{ expr.Num }
	rational struct{ expr.Num }
	number   interface{ Add(expr.Num) expr.Num }
)

func num(x any) expr.Num { return x.(number).Add(expr.Num{}) }

func lookUp(name string, vars []*expr.Var, values expr.Values) any {
	i := slices.IndexFunc(vars, func(v *expr.Var) bool { return v.Name == name })
	x := values[i]
	return [...]any{expr.IntType: integer{x.Num}, expr.RatType: rational{x.Num}, expr.BoolType: x.Bool, expr.StringType: x.Str}[vars[i].Type]
}

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

// apply evaluates an operator of either form. A sum or product has the sort of its first operand.
func apply(op string, args []any) any {
	like := func(n expr.Num) any {
		if _, whole := args[0].(integer); whole {
			return integer{n}
		}
		return rational{n}
	}
	switch op {
	case "and", "or":
		return slices.ContainsFunc(args, func(x any) bool { return x.(bool) == (op == "or") }) == (op == "or")
	case "not":
		return !args[0].(bool)
	case "+":
		var sum expr.Num
		for _, x := range args {
			sum = sum.Add(num(x))
		}
		return like(sum)
	case "-":
		if len(args) == 1 {
			return like(num(args[0]).Neg())
		}
		return like(num(args[0]).Sub(num(args[1])))
	case "*":
		return like(num(args[0]).Mul(num(args[1])))
	case "/":
		return rational{args[0].(rational).Div(num(args[1]))}
	case "%":
		return integer{num(args[0]).Mod(num(args[1]))}
	case "mod":
		return integer{args[0].(integer).Mod(num(args[1]))}
	case "floor":
		return integer{num(args[0]).Floor()}
	case "to_int":
		return integer{args[0].(rational).Floor()}
	case "to_real":
		return rational(args[0].(integer))
	}
	sign := 1
	if _, numeric := args[0].(number); numeric {
		sign = num(args[0]).Cmp(num(args[1]))
	} else if args[0] == args[1] {
		sign = 0
	}
	holds, known := map[string]bool{"=": sign == 0, "==": sign == 0, "!=": sign != 0, "<": sign < 0, "<=": sign <= 0, ">": sign > 0, ">=": sign >= 0}[op]
	if !known || len(args) != 2 {
		panic(fmt.Sprintf("%s of %d operands", op, len(args)))
	}
	return holds
}

// EvalTree evaluates the JSON tree of a condition.
func EvalTree(tree json.RawMessage, vars []*expr.Var, values expr.Values) bool {
	var eval func(node any) any
	eval = func(node any) any {
		fields, isObject := node.(map[string]any)
		switch {
		case !isObject:
			return node.(bool)
		case fields["var"] != nil:
			return lookUp(fields["var"].(string), vars, values)
		case fields["number"] != nil:
			return rational{must(expr.ParseNum(fields["number"].(string)))}
		case fields["string"] != nil:
			return fields["string"]
		}
		var args []any
		for _, arg := range fields["args"].([]any) {
			args = append(args, eval(arg))
		}
		return apply(fields["op"].(string), args)
	}
	var root any
	return eval(*must(&root, json.Unmarshal(tree, &root))).(bool)
}

var (
	smtToken  = regexp.MustCompile(`"(?:[^"]|"")*"|\|[^|\\]*\||[()]|[^\s()"|]+`)
	smtEscape = regexp.MustCompile(`\\u\{[0-9a-f]+\}`)
)

// EvalSMTLIB evaluates an SMT-LIB term, in which the operands of an operator must have one sort.
func EvalSMTLIB(term string, vars []*expr.Var, values expr.Values) bool {
	tokens := smtToken.FindAllString(term, -1)
	next := func() (token string) {
		token, tokens = tokens[0], tokens[1:]
		return token
	}
	var eval func() any
	eval = func() any {
		switch token := next(); {
		case token == "true" || token == "false":
			return token == "true"
		case token[0] == '"':
			return smtEscape.ReplaceAllStringFunc(strings.ReplaceAll(token[1:len(token)-1], `""`, `"`), func(escape string) string {
				return string(rune(must(strconv.ParseInt(escape[3:len(escape)-1], 16, 32))))
			})
		case token[0] >= '0' && token[0] <= '9' && strings.Contains(token, "."):
			return rational{must(expr.ParseNum(token))}
		case token[0] >= '0' && token[0] <= '9':
			return integer{must(expr.ParseNum(token))}
		case token != "(":
			return lookUp(strings.NewReplacer("|", "", "%7C", "|", "%5C", `\`).Replace(token), vars, values)
		}
		op, args := next(), []any{eval()}
		for tokens[0] != ")" {
			args = append(args, eval())
			if reflect.TypeOf(args[0]) != reflect.TypeOf(args[len(args)-1]) {
				panic(op + " mixes sorts in " + term)
			}
		}
		next()
		return apply(op, args)
	}
	return eval().(bool)
}
