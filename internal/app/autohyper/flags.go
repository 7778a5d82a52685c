package autohyper

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ada/ada/internal/hyper"
	"github.com/ada/ada/internal/hyper/formats"
)

const usage = `Usage: autohyper [options] SYSTEM... FORMULA

Checks a HyperLTL or HyperQPTL formula on one system, or on one for each trace quantifier.
The last line of the output is SAT or UNSAT, with exit status 0. Anything else has 255.

Systems:
  --nusmv            NuSMV models (the default)
  --explicit         explicit-state systems
  --bp               Boolean programs

Mode (with none, ada chooses an engine, which is much the fastest):
  --comp             complement automata with Spot
  --incl-spot        Spot's inclusion check
  --incl-forq        Spot's FORQ inclusion check
  --incl-rabit, --incl-bait, --incl-forklift
                     the jar that paths.json, beside this program, names

Options:
  --witness          print a lasso for each trace of the outermost block, if they show the verdict
  --no-bisim         in a mode, take no bisimulation quotients
  --simplification   in a mode, simplify the automaton after each quantifier
  --write-explicit   write each trace's system to sys_<trace>.txt, and the formula to prop.txt
  --no-verification  stop before the check
  --log              say what is going on
  --flatten, --unfold, --debug
                     accepted, and without effect
  --version, --license, --help
`

const version = `AutoHyper (Version 2.0)
That is the command line which this program takes. The checker is ada: see "ada --version".
`

const license = `This program is part of ada, which is under the MIT licence. It holds none of AutoHyper's code.
Spot, RABIT, BAIT and FORKLIFT run as programs of their own, under their own licences.
`

// command is what a command line asks for.
type command struct {
	request                          hyper.Request
	paths                            []string
	log, writeExplicit, stopsAtInput bool
	answer                           string // to print instead of checking
}

// parse lets the last of two formats or modes count, as AutoHyper does.
func parse(args []string) (*command, error) {
	c := &command{request: hyper.Request{Format: formats.NuSMV, Options: hyper.Options{NoWitness: true}}}
	r := &c.request
	for _, arg := range args {
		switch arg {
		case "--nusmv", "--explicit", "--bp":
			r.Format = formats.Format(arg[2:])
		case "--comp", "--incl-spot", "--incl-forq", "--incl-rabit", "--incl-bait", "--incl-forklift":
			r.Engine, r.Mode = hyper.Spot, arg[2:]
		case "--witness":
			r.NoWitness = false
		case "--no-bisim":
			r.NoBisim = true
		case "--simplification":
			r.Simplify = true
		case "--write-explicit":
			c.writeExplicit = true
		case "--no-verification":
			c.stopsAtInput = true
		case "--log":
			c.log = true
		case "--flatten", "--unfold", "--debug":
		case "--help", "-h":
			return &command{answer: usage}, nil
		case "--version":
			return &command{answer: version}, nil
		case "--license":
			return &command{answer: license}, nil
		default:
			if arg != "-" && strings.HasPrefix(arg, "-") {
				return nil, fmt.Errorf("option %s is not supported; --help lists those that are", arg)
			}
			c.paths = append(c.paths, arg)
		}
	}
	if len(c.paths) < 2 {
		return nil, errors.New("give at least one system, and then a formula; --help says more")
	}
	if r.Mode != "" && !r.NoWitness {
		r.Mode, r.NoBisim = "comp", true
	}
	return c, nil
}
