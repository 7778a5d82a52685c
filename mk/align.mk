CASES += align

.PHONY: speed-align align-types
bench: speed-align

# The tables of docs/performance.md for alignments. PM4PY names a Python that can import pm4py.
speed-align: build
	@$(if $(wildcard $(SHARED)/align-times.tsv),go run ./scripts/alignspeed -shared $(SHARED) -python "$(PM4PY)",echo "no logs in $(SHARED)")

align-types:
	$(with_tools) mypy --strict --cache-dir /dev/null scripts/alignspeed/peer.py

CI_TARGETS += align-types
