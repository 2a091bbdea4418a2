package reproduce

import (
	"context"
	"path/filepath"

	"github.com/tabask/tabask/training"
)

// SpuriousnessRow is a row of the paper's Table 2.
type SpuriousnessRow struct {
	Reward                     string
	BagOfWords, LSTM           training.Noise
	PaperBagOfWords, PaperLSTM training.Noise
}

// table2 has the rows of [training.Similarity.Noise], in its order. The first is from the paper's text.
func table2() []SpuriousnessRow {
	row := func(bag, bagLost, lstm, lstmLost float64) SpuriousnessRow {
		return SpuriousnessRow{
			PaperBagOfWords: training.Noise{Share: bag, Lost: bagLost},
			PaperLSTM:       training.Noise{Share: lstm, Lost: lstmLost},
		}
	}
	return []SpuriousnessRow{
		row(0.72, 114, 0.72, 114),
		row(0.50, 117, 0.72, 114),
		row(0.67, 146, 0.71, 177),
		row(0.55, 190, 0.69, 256),
		row(0.48, 198, 0.69, 281),
	}
}

// SpuriousnessOptions steer [Spuriousness]. The zero value has the defaults.
type SpuriousnessOptions struct {
	// Work is as in [ParserOptions].
	Work string
	// Parser, Epochs, RandomStart and Progress are as in [training.LSTMOptions].
	Parser      string
	Epochs      int
	RandomStart bool
	Progress    func(epoch, done, total int)
}

// lstmSettings are what the LSTM's noise depends on.
type lstmSettings struct {
	Epochs      int    `json:"epochs"`
	RandomStart bool   `json:"random_start"`
	Inputs      string `json:"inputs"`
}

// Spuriousness repeats Table 2 on a labelled file, as in [training.Similarity.Noise]. The LSTM is
// trained on the other training questions of the WikiTableQuestions release in the folder data. Its
// figures are saved, and it is not trained again while its settings and inputs stay the same.
func Spuriousness(ctx context.Context, data, labelled string, opts SpuriousnessOptions) ([]SpuriousnessRow, error) {
	examples := filepath.Join(data, "data", "training.tsv")
	inputs, err := fingerprint(examples, labelled, opts.Parser)
	if err != nil {
		return nil, err
	}
	work, err := openJournal(opts.Work)
	if err != nil {
		return nil, err
	}
	bag, err := training.BagOfWords("")
	if err != nil {
		return nil, err
	}
	bagNoise, err := bag.Noise(labelled)
	if err != nil {
		return nil, err
	}
	lstmNoise, err := remember(work, "spuriousness-lstm", lstmSettings{opts.Epochs, opts.RandomStart, inputs}, func() ([]training.NoiseRow, error) {
		lstm, err := training.TrainLSTM(ctx, []string{examples}, training.LSTMOptions{
			Parser: opts.Parser, Exclude: labelled, Epochs: opts.Epochs, RandomStart: opts.RandomStart, Progress: opts.Progress,
		})
		if err != nil {
			return nil, err
		}
		return lstm.Noise(labelled)
	})
	if err != nil {
		return nil, err
	}
	rows := table2()
	for i := range min(len(rows), len(lstmNoise)) {
		rows[i].Reward, rows[i].BagOfWords, rows[i].LSTM = bagNoise[i].Reward, bagNoise[i].Noise, lstmNoise[i].Noise
	}
	return rows, nil
}
