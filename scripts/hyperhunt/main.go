// Command hyperhunt runs "ada hyper" with random alternating formulas on every model in a folder, under small limits.
// It prints the command line of each run that ends in anything but a verdict or a refusal, and then fails.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ada/ada/internal/hyper"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
)

var (
	ada     = flag.String("ada", "bin/ada", "the program")
	corpus  = flag.String("corpus", "../shared/corpus", "the folder of models")
	length  = flag.Duration("for", time.Hour, "how long to go on")
	timeout = flag.String("timeout", "1s", "the time for one run")
	seed    = flag.Uint64("seed", 1, "of the formulas")
)

// model is a file that ada reads as a system, with what a formula may say of it.
type model struct {
	path    string
	vars    []system.Var
	symbols []string
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	models := readModels()
	dice, statuses, faults := rand.New(rand.NewPCG(*seed, 0)), map[int]int{}, 0
	for start, run := time.Now(), 0; time.Since(start) < *length; run++ {
		if run%len(models) == 0 {
			dice.Shuffle(len(models), func(i, j int) { models[i], models[j] = models[j], models[i] })
		}
		m := models[run%len(models)]
		args := []string{"hyper", m.path, "-p", m.formula(dice), "--timeout", *timeout, "--max-memory", "400MB"}
		if engine := pick(dice, "", "", "", "explicit", "symbolic", "spot"); engine != "" {
			args = append(args, "--engine", engine)
		}
		status, said := runAda(args)
		statuses[status]++
		if status < 0 || status > 3 || strings.Contains(said, "goroutine ") {
			faults++
			fmt.Printf("status %d: %.4000s\n    %s %s\n", status, strings.TrimSpace(said), *ada, quoted(args))
		}
	}
	fmt.Printf("%d models; runs by exit status: %v\n", len(models), statuses)
	if faults > 0 {
		os.Exit(1)
	}
}

func runAda(args []string) (status int, stderr string) {
	var said strings.Builder
	cmd := exec.Command(*ada, args...)
	cmd.Env = append(os.Environ(), "ADA_DEBUG=1") // a crash may not come again, so keep its stack
	cmd.Stderr = &said
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		log.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), said.String()
}

func quoted(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	return strings.Join(words, " ")
}

func readModels() (models []model) {
	err := filepath.WalkDir(*corpus+"/", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".smv", ".txt", ".bp", ".pnml", ".pnmlx", ".apnml", ".json", ".bpmn"}, filepath.Ext(path)) {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		s, refusal := hyper.ReadSystem(hyper.File{Name: path, Data: data}, "")
		if refusal != nil {
			return nil
		}
		m := model{path: path, vars: slices.DeleteFunc(slices.Clone(s.Vars()), func(v system.Var) bool { return v.Hidden })}
		if own, ok := s.(*machine.Machine); ok {
			m.symbols = own.Symbols
		}
		if len(m.vars) > 0 {
			models = append(models, m)
		}
		return nil
	})
	if err != nil || models == nil {
		log.Fatalf("no models in %s: %v", *corpus, err)
	}
	return models
}

func pick[T any](dice *rand.Rand, choices ...T) T { return choices[dice.IntN(len(choices))] }

// formula draws one over a few of m's variables.
func (m model) formula(dice *rand.Rand) string {
	prefix, text := pick(dice, "fe", "ef", "fe", "ef", "ffe", "fee", "eef", "eff", "fef", "efe"), ""
	for i, letter := range prefix {
		text += fmt.Sprintf("%s T%d. ", map[rune]string{'f': "forall", 'e': "exists"}[letter], i)
	}
	vars := []system.Var{pick(dice, m.vars...), pick(dice, m.vars...), m.vars[dice.IntN(min(len(m.vars), 4))]}
	return text + body(dice, 1+dice.IntN(3), func() string {
		v := pick(dice, vars...)
		on := func() string { return fmt.Sprintf("%s_T%d", expr.Quote(v.Name, `"`), dice.IntN(len(prefix))) }
		switch {
		case v.Type == expr.BoolType && dice.IntN(2) == 0:
			return on()
		case v.Symbol && dice.IntN(2) == 0:
			return fmt.Sprintf("{%s = %q}", on(), pick(dice, m.symbols...))
		case !v.Type.Numeric() || v.Symbol || dice.IntN(3) == 0:
			return "{" + on() + pick(dice, " = ", " = ", " != ") + on() + "}"
		}
		return "{" + on() + pick(dice, " = ", " < ", " >= ") + pick(dice, "0", "1", "3", "100", on(), on()+" + 1", "2 * "+on()) + "}"
	})
}

func body(dice *rand.Rand, depth int, atom func() string) string {
	if depth == 0 {
		return atom()
	} else if dice.IntN(2) == 0 {
		return pick(dice, "!", "X ", "F ", "G ", "G ", "G F ", "F G ") + body(dice, depth-1, atom)
	}
	return "(" + body(dice, depth-1, atom) + pick(dice, " & ", " & ", " | ", " -> ", " <-> ", " U ", " W ", " R ") + body(dice, depth-1, atom) + ")"
}
