package table_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/tickwell/tickwell/content/table"
)

// The table has a name, a speed, and a dropRate that is marked for the server alone.
func Example() {
	out, err := os.MkdirTemp("", "tables")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(out)

	_, err = table.Convert(context.Background(), table.Options{
		Inputs: []string{"testdata/tanks.csv"},
		Outputs: []table.Output{
			{Dir: filepath.Join(out, "client"), Group: table.Client},
			{Dir: filepath.Join(out, "server"), Group: table.Server},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	forPlayers, err := os.ReadFile(filepath.Join(out, "client", "tanks.json"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(forPlayers))
	// Output:
	// [
	//   {
	//     "name": "Ranger",
	//     "speed": 4.5
	//   },
	//   {
	//     "name": "Scout",
	//     "speed": 5.7
	//   }
	// ]
}
