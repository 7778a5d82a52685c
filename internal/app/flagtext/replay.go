package flagtext

import (
	"maps"

	"github.com/ada/ada/internal/setting"
)

func init() {
	maps.Copy(spellings, map[setting.Mention]string{
		setting.ClosedCases: "an alignment with --closed",
		setting.ListAll:     "--only, --csv or --json lists all",
	})
}
