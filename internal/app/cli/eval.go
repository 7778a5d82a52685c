package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/logs/eval"
	"github.com/ada/ada/internal/source"
)

func init() { commands = append(commands, evalCommand) }

type evalCall struct {
	tabular
	state, export, dialect, tableName string
	columns                           []string
}

func evalCommand(out *outcome) *cobra.Command {
	call := &evalCall{}
	cmd := &cobra.Command{
		Use:   "eval RESULT.json ROWS",
		Short: "Apply a saved configuration map to running cases, or export it as SQL or Python",
		Long: `Apply a saved configuration map to running cases, or export it as SQL or Python. No solver is needed.

RESULT.json is what ada check --json printed. ROWS is CSV or JSON Lines, perhaps gzipped; - is standard input.
It has a column for each variable, and a "state" column spelt as in the map, or a column of tokens for each place.
An empty cell is missing, never 0. With --export, ROWS is optional, and shows which columns the code is to read.`,
		Example: `  ada check examples/logs/fine.pnml -p 'E F final' --json > map.json
  ada eval map.json examples/logs/open-fines.csv --keep id --only violated
  ada eval map.json --export sql --table open_fines`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error { return call.run(cmd, out, args) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&call.state, "state", "state", "the `column` of the control state")
	flags.StringArrayVar(&call.columns, "column", nil, "read a variable from a column of another name: `VARIABLE=NAME`; repeatable")
	flags.StringVar(&call.export, "export", "", "print code in this `language`, sql or python, that gives the same verdicts")
	flags.StringVar(&call.dialect, "dialect", "standard", "the `name` of the SQL to export: standard (PostgreSQL, DuckDB) or spark")
	flags.StringVar(&call.tableName, "table", "cases", "the `name` of the table that the exported SQL reads")
	call.addFlags(cmd, "row")
	return cmd
}

func (c *evalCall) checkFlags(cmd *cobra.Command, args []string) error {
	switch changed := cmd.Flags().Changed; {
	case c.export != "" && c.export != "sql" && c.export != "python":
		return usagef("--export is sql or python, not %q", c.export)
	case c.export != "sql" && (changed("dialect") || changed("table")):
		return usagef("--dialect and --table go with --export sql")
	case c.export != "" && (c.JSON || c.CSV || changed("keep") || changed("only")):
		return usagef("--export prints code, so --json, --csv, --keep and --only don't go with it")
	case c.export == "" && len(args) < 2:
		return usagef("ada eval needs a file of rows after the result, or --export sql or --export python")
	case len(args) == 2 && args[0] == "-" && args[1] == "-":
		return usagef("only one of the result and the rows can come from standard input")
	}
	return nil
}

func readMap(path string, stdin io.Reader) (*eval.Map, error) {
	if path == "-" {
		return eval.Read(source.DisplayName(path), stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, source.Unreadable(path, err)
	}
	defer file.Close()
	return eval.Read(path, file)
}

func (c *evalCall) run(cmd *cobra.Command, out *outcome, args []string) error {
	if err := c.checkFlags(cmd, args); err != nil {
		return err
	}
	renamed, err := renamings(c.columns)
	if err != nil {
		return err
	}
	m, err := readMap(args[0], cmd.InOrStdin())
	if err != nil {
		return err
	}
	layout, err := m.NewLayout(c.state, renamed)
	if err != nil {
		return err
	}
	if len(args) == 1 {
		return c.printCode(cmd, m, layout)
	}
	reader, err := c.read(cmd, args[1])
	if err != nil {
		return err
	}
	defer c.close()
	cases, err := m.Open(reader, layout, c.Keep)
	if err != nil {
		return err
	}
	if c.export != "" {
		layout, err = cases.Layout()
		if err != nil {
			return err
		}
		return c.printCode(cmd, m, layout)
	}
	w := c.begin(cmd.OutOrStdout(), "row", "verdict", "reason")
	err = cases.Run(func(found eval.Finding) error {
		if !c.count(found.Verdict) {
			return nil
		}
		w.Int(found.Row)
		w.String(found.Verdict.String())
		w.String(found.Reason)
		return c.endRow(found.Kept)
	})
	if err == nil {
		err = c.summarise(cmd.OutOrStdout(), "row")
	}
	return c.finish(cmd, out, err, reader.Name, cases.Notes())
}

func (c *evalCall) printCode(cmd *cobra.Command, m *eval.Map, layout *eval.Layout) (err error) {
	var code string
	switch {
	case c.export == "python":
		code = m.Python(layout)
	case c.dialect == "spark":
		code, err = m.SQL(layout, eval.Spark(), c.tableName)
	case c.dialect == "standard" || c.dialect == "postgres" || c.dialect == "postgresql" || c.dialect == "duckdb":
		code, err = m.SQL(layout, eval.Standard(), c.tableName)
	default:
		err = usagef("--dialect is standard (PostgreSQL, DuckDB) or spark, not %q", c.dialect)
	}
	if err == nil {
		_, err = io.WriteString(cmd.OutOrStdout(), code)
	}
	return err
}
