"""What a Spark user would write today: VADER in a UDF. Usage: spark-submit spark_vader.py INPUT.csv OUTPUT"""
import sys

from pyspark.sql import SparkSession
from pyspark.sql.functions import udf
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

spark = SparkSession.builder.getOrCreate()
analyzer = SentimentIntensityAnalyzer()
compound = udf(lambda text: analyzer.polarity_scores(text or "")["compound"], "double")

# A CSV with line breaks in its cells cannot be split, so without repartition one core would do all the work.
posts = spark.read.csv(sys.argv[1], header=True, multiLine=True, escape='"').repartition(2)
posts.withColumn("compound", compound("text")).write.mode("overwrite").parquet(sys.argv[2])
