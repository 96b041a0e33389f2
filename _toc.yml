# The order of the pages, for both editions.
format: jb-book
root: book/zh/index
chapters:
  - file: book/zh/orientation
  - file: book/zh/lsa
  - file: book/zh/nmf
  - file: book/zh/plsa
  - file: book/zh/lda
  - file: book/zh/pca
  - file: book/zh/choosing
  - file: book/zh/self-test
  - file: book/zh/lab
  - file: book/zh/teaching
  - file: book/zh/glossary
