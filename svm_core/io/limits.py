"""How much the file reader takes on."""

MEGABYTE = 2**20
MAX_FILE_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE

# A text file of the largest size has at most 10.5 million filled cells, so only sparse tables meet this.
MAX_CELLS = 12_000_000
MAX_COLUMNS = 16_384
MAX_LIBSVM_FEATURES = 1_000
MAX_CLASSES = 100
MAX_ARRAYS = 200

# For the process that opens a workbook, a MATLAB file or a Parquet file.
MAX_READER_BYTES = 1200 * MEGABYTE
MAX_READER_SECONDS = 60

# The separator and the header are judged from this many rows at the top.
SAMPLE_ROWS = 300
