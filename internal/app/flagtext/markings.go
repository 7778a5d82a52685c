package flagtext

import (
	"maps"

	"github.com/ada/ada/internal/setting"
)

func init() {
	maps.Copy(spellings, map[setting.Mention]string{
		setting.ListValues:  "list its values with --values NAME=a,b,...",
		setting.SaveDiagram: "--json prints it, for ada eval",
	})
}
