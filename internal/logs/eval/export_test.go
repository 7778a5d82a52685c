package eval

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// needs skips a test unless ADA_ENGINES names its engine, as make exports and make spark do.
func needs(t *testing.T, engine string) {
	if !slices.Contains(strings.Fields(os.Getenv("ADA_ENGINES")), engine) {
		t.Skipf("ADA_ENGINES doesn't name %s; see mk/logs.mk", engine)
	}
}

func output(t *testing.T, cmd *exec.Cmd, input string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.2000s\n%.6000s", cmd, err, out, &stderr)
	}
	return string(out)
}

func (tr *trial) sql(t *testing.T, d Dialect) string {
	query, err := tr.m.SQL(tr.layout, d, "open_cases")
	if err != nil {
		t.Fatal(err)
	}
	return query
}

// script makes the trial's table, with a missing double as NaN in every other row, and asks for the verdicts in order.
func (tr *trial) script(t *testing.T) string {
	d := Standard()
	types := map[string]string{
		"int": "BIGINT", "double": "DOUBLE PRECISION", "decimal": "DECIMAL(38, 24)", "bool": "BOOLEAN", "string": "TEXT",
		"bit": "BIGINT", "timestamp": "TIMESTAMP", "zoned": "TIMESTAMPTZ", "written": "TEXT",
	}
	// DuckDB renames a column that differs from an earlier one only in letter case, as when it reads a CSV file.
	script := "SET TIME ZONE 'Asia/Kolkata';\nCREATE TABLE open_cases AS SELECT 0 AS id"
	for i, name := range tr.Columns {
		script += ", CAST(NULL AS " + types[tr.Types[i]] + ") AS " + d.name(name)
	}
	script += " WHERE FALSE;\nINSERT INTO open_cases VALUES"
	for id, row := range tr.Rows {
		script += fmt.Sprintf("%s\n(%d", ","[:min(id, 1)], id)
		for i, cell := range row {
			switch {
			case cell != nil:
				script += fmt.Sprintf(", CAST(%s AS %s)", d.str(fmt.Sprint(cell)), types[tr.Types[i]])
			case tr.Types[i] == "double" && id%2 == 0:
				script += ", CAST('NaN' AS DOUBLE PRECISION)"
			default:
				script += ", NULL"
			}
		}
		script += ")"
	}
	return script + ";\nSELECT verdict FROM (\n" + tr.sql(t, d) + ") AS judged ORDER BY id;\nDROP TABLE open_cases;\n"
}

func testStandardSQL(t *testing.T, client func() *exec.Cmd) {
	trials := newTrials(t, 100)
	var script strings.Builder
	for _, tr := range trials {
		script.WriteString(tr.script(t))
	}
	compare(t, trials, output(t, client(), script.String()), func(tr *trial) string { return tr.sql(t, Standard()) })
	edges := edgeTrial(t)
	if got := strings.Fields(output(t, client(), edges.script(t))); !slices.Equal(got, edges.verdicts) {
		t.Errorf("at the edges of DECIMAL: got %v, want %v", got, edges.verdicts)
	}
}

// edgeTrial has doubles with all their digits, and numbers that a DECIMAL can't hold, which must not be rounded.
func edgeTrial(t *testing.T) *trial {
	m, err := Read("map", strings.NewReader(`{"format": "ada-result/1", "variables": [{"name": "x", "type": "rat"}, {"name": "n", "type": "int"}],
		"map": [{"state": "s", "condition": {"op": "and", "args": [
			{"op": "<=", "args": [{"var": "x"}, {"number": "0.3"}]}, {"op": "!=", "args": [{"var": "n"}, {"number": "9007199254740992"}]}]}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	tr := &trial{m: m, Columns: []string{"state", "x", "n"}, Types: []string{"string", "double", "string"}}
	tr.layout, err = m.NewLayout("", nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range [][3]string{
		{"0.3", "9007199254740993", "holds"}, {"0.30000000000000004", "1", "violated"}, {"0", "9007199254740992.0", "violated"},
		{"1e-30", "1", "unknown"}, {"1e30", "1", "unknown"}, {"Infinity", "1", "unknown"}, {"0", "2.5", "unknown"}, {"0", "25e-1", "unknown"},
	} {
		tr.Rows, tr.verdicts = append(tr.Rows, []any{"s", row[0], row[1]}), append(tr.verdicts, row[2])
	}
	return tr
}

func TestExportToDuckDB(t *testing.T) {
	needs(t, "duckdb")
	testStandardSQL(t, func() *exec.Cmd { return exec.CommandContext(t.Context(), "duckdb", "-bail", "-noheader", "-list") })
}

// The server is the test's own, in a temporary folder, and listens only on a socket there.
func TestExportToPostgreSQL(t *testing.T) {
	needs(t, "postgresql")
	dir, err := os.MkdirTemp("", "ada-pg")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	account := &syscall.SysProcAttr{}
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		nobody, err := user.Lookup("nobody")
		if err != nil {
			t.Fatal(err)
		}
		uid, _ := strconv.Atoi(nobody.Uid)
		gid, _ := strconv.Atoi(nobody.Gid)
		if err := os.Chown(dir, uid, gid); err != nil {
			t.Fatal(err)
		}
		account.Credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	}
	program := func(name string, args ...string) *exec.Cmd {
		if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name); debian != nil {
			name = debian[len(debian)-1]
		}
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Dir, cmd.SysProcAttr, cmd.Env = dir, account, []string{"PGHOST=" + dir, "PGUSER=ada", "PGDATABASE=postgres", "PGCLIENTENCODING=UTF8"}
		return cmd
	}
	output(t, program("initdb", "--no-sync", "--no-locale", "--encoding=UTF8", "--username=ada", "data"), "")
	server := program("postgres", "-D", "data", "-F", "-k", dir, "-c", "listen_addresses=", "-c", "jit=off")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	for tries := 0; tries < 300 && program("pg_isready").Run() != nil; tries++ {
		time.Sleep(100 * time.Millisecond)
	}
	testStandardSQL(t, func() *exec.Cmd { return program("psql", "-XAtq", "-v", "ON_ERROR_STOP=1") })
}

// drive gives a script in testdata the trials as JSON, each with its code.
func drive(t *testing.T, script string, trials []*trial, code func(*trial) string) string {
	var input []map[string]any
	for _, tr := range trials {
		input = append(input, map[string]any{"columns": tr.Columns, "types": tr.Types, "rows": tr.Rows, "code": code(tr)})
	}
	data, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	script, err = filepath.Abs(filepath.Join("testdata", script))
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "python3", script)
	cmd.Dir = t.TempDir()
	return output(t, cmd, string(data))
}

func TestExportToPandas(t *testing.T) {
	needs(t, "pandas")
	trials, code := newTrials(t, 200), func(tr *trial) string { return tr.m.Python(tr.layout) }
	compare(t, trials, drive(t, "in_pandas.py", trials, code), code)

	mypy := exec.CommandContext(t.Context(), "mypy", "--strict", "--cache-dir", os.DevNull, ".")
	mypy.Dir = t.TempDir()
	for i, tr := range trials[:20] {
		if err := os.WriteFile(filepath.Join(mypy.Dir, fmt.Sprintf("map%d.py", i)), []byte(code(tr)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	output(t, mypy, "")
}

func TestExportToSpark(t *testing.T) {
	needs(t, "spark")
	trials, code := append(newTrials(t, 40), edgeTrial(t)), func(tr *trial) string { return tr.sql(t, Spark()) }
	compare(t, trials, drive(t, "in_spark.py", trials, code), code)
}
