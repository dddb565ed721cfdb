"""The largest spreadsheet that is read. Each limit is far above a club's whole history."""

FILE_BYTES = 20_000_000
UNPACKED_BYTES = 150_000_000
WORKSHEETS = 500
ROWS = 200_000
COLUMNS = 1_000
CELLS = 4_000_000
CELL_LENGTH = 32_767
WORKBOOK_MEMORY = 1_000_000_000
WORKBOOK_SECONDS = 30
