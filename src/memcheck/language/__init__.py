"""English and Chinese as people write them: sentences, dates, numbers, words and cues."""
