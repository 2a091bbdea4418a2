package source

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/tabask/tabask/internal/table"
)

// Workbooks are read with archive/zip and encoding/xml. Excelize's row iterator gives neither a
// cell's type nor its style, and ends without an error at damaged XML.

var errNotWorkbook = errors.New("this is a zip archive, not an XLSX workbook; unpack it, or save the table in it as XLSX or CSV")

// workbook is what the sheets of an XLSX file share.
type workbook struct {
	limits  Limits
	files   map[string]*zip.File // by lower-case name
	parts   []part
	paths   []string // of each part
	strings []string
	formats []numberFormat // by style
	epoch   epoch
	// uncalculated is set if the writer asks for formulas to be worked out on opening.
	uncalculated bool
}

func (o Options) readXLSX(in *input) (*table.Table, error) {
	w, err := openWorkbook(in, o.Limits)
	if err != nil {
		return nil, err
	}
	if o.Sheet == "" && len(w.parts) > 1 {
		for i := range w.parts {
			if w.parts[i].holds, err = w.survey(i); err != nil {
				return nil, fmt.Errorf("sheet %s: %w", w.parts[i].label(i), err)
			}
		}
	}
	chosen, err := choosePart(w.parts, o.Sheet, "sheet")
	if err != nil {
		return nil, err
	}
	origin := table.Origin{Format: "XLSX", Part: "sheet " + w.parts[chosen].label(chosen)}
	s, numbers := o.newSheet(), speller{o.Settings}
	if err := w.readSheet(chosen, s, &numbers, o.Progress); err != nil {
		return nil, fmt.Errorf("%s: %w", origin.Part, err)
	}
	return s.table(in.name, numbers.settings, origin)
}

func openWorkbook(in *input, limits Limits) (*workbook, error) {
	whole, err := in.whole()
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(whole, whole.Size())
	if err != nil {
		return nil, damaged("workbook", err)
	}
	w := &workbook{limits: limits, files: map[string]*zip.File{}}
	left := uint64(limits.UnpackedBytes)
	for _, f := range archive.File {
		if f.UncompressedSize64 > left { // archive/zip holds a file to its stated size
			return nil, limits.pastUnpacked()
		}
		left -= f.UncompressedSize64
		w.files[strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/"))] = f
	}
	switch {
	case w.files["xl/workbook.xml"] != nil:
		return w, w.readIndex()
	case w.files["xl/workbook.bin"] != nil:
		return nil, saveAs("a binary Excel workbook (.xlsb)")
	case w.files["content.xml"] != nil:
		return nil, saveAs("an OpenDocument file (.ods)")
	case w.files["index/document.iwa"] != nil:
		return nil, saveAs("an Apple Numbers file")
	}
	return nil, errNotWorkbook
}

// readIndex reads the list of sheets, and the strings and styles that they refer to.
func (w *workbook) readIndex() error {
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	var index struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			OnLoad bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := cmp.Or(w.unmarshal("xl/_rels/workbook.xml.rels", &links), w.unmarshal("xl/workbook.xml", &index)); err != nil {
		return err
	}
	w.epoch, w.uncalculated = epoch{from1904: index.Properties.Date1904}, index.Calculation.OnLoad
	byID, byType := map[string]string{}, map[string]string{}
	for _, link := range links.All {
		target, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		byID[link.ID], byType[path.Base(link.Type)] = target, target
	}
	for _, s := range index.Sheets {
		w.parts = append(w.parts, part{name: s.Name, hidden: cmp.Or(s.State, "visible") != "visible"})
		w.paths = append(w.paths, byID[s.Link])
	}
	if len(w.parts) == 0 {
		return errors.New("the workbook has no sheets")
	}
	return cmp.Or(w.readStyles(byType["styles"]), w.readStrings(byType["sharedStrings"]))
}

func (w *workbook) readStyles(name string) error {
	if name == "" {
		return nil
	}
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []format `xml:"numFmts>numFmt"`
		Cells  []format `xml:"cellXfs>xf"`
	}
	if err := w.unmarshal(name, &styles); err != nil {
		return err
	}
	custom := map[int]numberFormat{}
	for _, f := range styles.Custom {
		custom[f.ID] = parseNumberFormat(f.Code)
	}
	for _, style := range styles.Cells {
		f, ok := custom[style.ID]
		if !ok {
			f = builtInFormat(style.ID)
		}
		w.formats = append(w.formats, f)
	}
	return nil
}

func (w *workbook) readStrings(name string) error {
	if name == "" {
		return nil
	}
	x, err := w.scan(name, nil)
	if err != nil {
		return err
	}
	defer x.Close()
	for x.next() {
		if x.element.Name.Local == "si" {
			w.strings = append(w.strings, x.richText("si"))
		}
	}
	return x.err
}

func (w *workbook) open(name string) (io.ReadCloser, int64, error) {
	f := w.files[strings.ToLower(name)]
	if f == nil {
		return nil, 0, damaged("workbook", fmt.Errorf("it lacks %q", name))
	}
	r, err := f.Open()
	return r, int64(f.UncompressedSize64), damaged("workbook", err)
}

// unmarshal is for the small files that describe a workbook.
func (w *workbook) unmarshal(name string, into any) error {
	r, size, err := w.open(name)
	if err != nil {
		return err
	}
	defer r.Close()
	if size > w.limits.MarkupBytes {
		return pastSize("the size of "+name, w.limits.MarkupBytes)
	}
	return damaged("workbook", xml.NewDecoder(r).Decode(into))
}
