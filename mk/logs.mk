CASES += streams real-files

.PHONY: exports spark python-types speed-logs

# In CI the programs come from CI_TOOLS, whose python3 has pandas. Elsewhere they are on PATH.
with_tools = PATH="$(if $(CI_TOOLS),$(CI_TOOLS)/bin:)$$PATH"

# The SQL and Python exports against ada eval, in PostgreSQL, DuckDB and pandas; and the pandas example.
exports:
	$(with_tools) ADA_ENGINES="postgresql duckdb pandas" go test -count=1 ./internal/logs/eval ./internal/app/cli -run 'ExportTo|PandasExample'

python-types:
	$(with_tools) ruff check --no-cache --config internal/logs/eval/ruff.toml internal/logs/eval examples/logs/label_frame.py
	$(with_tools) mypy --strict --cache-dir /dev/null internal/logs/eval/export.py examples/logs/label_frame.py

# The same in a local Spark, which needs Java 17 or later. The first run installs pyspark with micromamba.
SPARK_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/ada/spark
spark:
	test -x "$(SPARK_TOOLS)/bin/pyspark" || micromamba create --yes --quiet --prefix "$(SPARK_TOOLS)" --override-channels --channel conda-forge pyspark
	PATH="$(SPARK_TOOLS)/bin:$$PATH" SPARK_LOCAL_IP=127.0.0.1 ADA_ENGINES=spark go test -count=1 -v ./internal/logs/eval -run ExportToSpark

# The table of docs/performance.md for eval, monitor and replay.
speed-logs: build
	@go run ./scripts/logspeed -shared $(SHARED)

CI_APT += postgresql parallel
CI_CONDA += duckdb-cli pandas pandas-stubs mypy ruff
CI_TARGETS += exports python-types
