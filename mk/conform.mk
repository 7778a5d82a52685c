# The cases with known answers, in the folder "shared" beside the repository. Other files in mk/ add to CASES.
SHARED ?= ../shared
CASES += maps net-properties soundness inputs
CONFORM_FLAGS ?=

# $(call conform,CASES,FLAGS)
conform = $(if $(wildcard $(SHARED)/bin/conform),$(SHARED)/bin/conform $(CONFORM_FLAGS) $2 $(1:%=$(SHARED)/cases/%.jsonl),echo "no cases in $(SHARED)")

.PHONY: conform conform-solvers
# Some loops carry a limit of 5 s, which a busy machine can miss.
conform: setup
	$(call conform,$(CASES))
	$(call conform,loops,--also='--timeout 20s')

# For CI, which has Debian's Z3 and conda-forge's: each, with ada's own eliminations on and off.
DEBIAN_Z3 = $(firstword $(wildcard /usr/lib/*/libz3.so.4))
conform-solvers: build
	export ADA_Z3=$(DEBIAN_Z3); $(call conform,maps net-properties)
	export ADA_Z3=$(DEBIAN_Z3); $(call conform,maps net-properties,--also=--z3-only)
	export ADA_Z3=$(CI_TOOLS); $(call conform,maps net-properties)
	export ADA_Z3=$(CI_TOOLS); $(call conform,maps net-properties,--also=--z3-only)

CI_TARGETS += conform conform-solvers
