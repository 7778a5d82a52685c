package flagtext

import (
	"maps"

	"github.com/ada/ada/internal/setting"
)

func init() {
	maps.Copy(spellings, map[setting.Mention]string{
		setting.DeclaredWrites: "see --writes",
		setting.ChooseProcess:  "--process chooses another",
		setting.InAllowed:      "--allow:",
		setting.InProcess:      "--process:",
	})
}
