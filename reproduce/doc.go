// Package reproduce repeats the experiments of "Tackling Spuriousness with
// Similarity" (Carmon, Muhlgay, Resler and Wolfson), and gives tabask's figures
// beside the paper's.
package reproduce
