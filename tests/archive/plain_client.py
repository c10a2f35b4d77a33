"""Runs queries with DuckDB alone: plain_client.py ARCHIVE direct|attached < queries.json"""

import json
import sys

import duckdb

path, how = sys.argv[1:]
offline = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
if how == "direct":
    connection = duckdb.connect(path, read_only=True, config=offline)
else:
    connection = duckdb.connect(config=offline)
    connection.execute(f"ATTACH '{path}' AS scans (READ_ONLY); USE scans")
answers = {"version": duckdb.__version__}
for query in json.load(sys.stdin):
    try:
        answers[query] = len(connection.execute(query).fetchall())
    except duckdb.Error as error:
        answers[query] = str(error)
json.dump(answers, sys.stdout)
