"""Texts in, a document-word matrix out; and the data sets that the book uses."""
