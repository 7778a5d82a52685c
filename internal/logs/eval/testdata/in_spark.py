"""Prints what each exported query says of its rows, in a local Spark."""

import json
import sys
from datetime import datetime
from decimal import Decimal

from pyspark.sql import SparkSession, types

KINDS = {
    "int": (types.LongType(), int),
    "double": (types.DoubleType(), float),
    "decimal": (types.DecimalType(38, 24), Decimal),
    "bool": (types.BooleanType(), bool),
    "string": (types.StringType(), str),
    "bit": (types.LongType(), int),
    "timestamp": (types.TimestampNTZType(), datetime.fromisoformat),
    "zoned": (types.TimestampType(), datetime.fromisoformat),
    "written": (types.StringType(), str),
}

spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.ui.enabled", "false")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.sql.session.timeZone", "Asia/Kolkata")
    .config("spark.sql.caseSensitive", "true")
    .getOrCreate()
)
for trial in json.load(sys.stdin, parse_float=Decimal):
    schema = types.StructType().add("id", types.LongType())
    for name, kind in zip(trial["columns"], trial["types"]):
        schema.add(name, KINDS[kind][0])
    rows = [
        [number]
        + [
            KINDS[kind][1](cell) if cell is not None else float("nan") if kind == "double" and number % 2 else None
            for kind, cell in zip(trial["types"], row)
        ]
        for number, row in enumerate(trial["rows"])
    ]
    spark.createDataFrame(rows, schema).createOrReplaceTempView("open_cases")
    for row in sorted(spark.sql(trial["code"]).select("id", "verdict").collect()):
        print(row.verdict)
spark.stop()
