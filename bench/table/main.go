// Command table measures `tickwell table` beside a bare excelize row scan and SheetJS. It needs Linux. In bench/:
//
//	npm ci --prefix table    # optional, for SheetJS
//	go run ./table
//
// Every figure comes from a separate process, start-up included, and is the median of the repeats. The parts are:
//
//   - large: one sheet of 100,000 rows and 20 columns. The peers only read it; Tickwell also checks it and
//     writes JSON. The target is 1.3 times the CPU time of the faster excelize scan, in under 300 MiB.
//   - rebuild: 200 workbooks that refer to one another, built in full and again after an edit to one.
//     The target is 2% of the full build.
//   - hostile: zip bombs and sheets formatted down to their last row, with the process's data capped at 512 MiB.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/bench/internal/usage"
)

// bench is the settings and the scratch space of one run.
type bench struct {
	repeats, workbookRows int
	folder, tickwell      string
}

func main() {
	log.SetFlags(0)
	var settings bench
	var parts []string
	command := &cobra.Command{
		Use:           "table",
		Short:         "Compare Tickwell's table converter with its peers",
		Args:          cobra.NoArgs,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          func(*cobra.Command, []string) error { return settings.run(parts) },
	}
	command.Flags().StringSliceVar(&parts, "parts", []string{"large", "rebuild", "hostile"}, "what to measure")
	command.Flags().IntVar(&settings.repeats, "repeats", 3, "runs behind each figure")
	command.Flags().IntVar(&settings.workbookRows, "rows", 500, "rows in each workbook of the rebuild")
	command.AddCommand(scanCommand())
	if err := command.Execute(); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(parts []string) (err error) {
	if b.repeats < 1 || b.workbookRows < 1 {
		return fmt.Errorf("--repeats is %d and --rows is %d; each must be at least 1", b.repeats, b.workbookRows)
	}
	if b.folder, err = os.MkdirTemp("", "bench-table"); err != nil {
		return err
	}
	defer os.RemoveAll(b.folder)
	b.tickwell = b.path("tickwell")
	if output, err := exec.Command("go", "build", "-C", "..", "-o", b.tickwell, "./cmd/tickwell").CombinedOutput(); err != nil {
		return fmt.Errorf("build tickwell (run this in bench/): %w\n%s", err, output)
	}
	known := map[string]func() error{"large": b.large, "rebuild": b.rebuild, "hostile": b.hostile}
	for _, part := range parts {
		if known[part] == nil {
			return fmt.Errorf("%q is not a part; they are large, rebuild and hostile", part)
		}
		usage.PrintHeading(part)
		if err := known[part](); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) path(names ...string) string {
	return filepath.Join(append([]string{b.folder}, names...)...)
}

// convert returns the command line that converts an input. An empty cache turns caching off.
func (b *bench) convert(input, cache string) []string {
	return []string{b.tickwell, "table", input, "-o", input + ".out", "--cache", cache}
}
