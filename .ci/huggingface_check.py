"""Asks `tabask serve` questions through huggingface_hub. The argument is the tabask binary."""

import os
import secrets
import subprocess
import sys
import tempfile
import unittest

from huggingface_hub import InferenceClient
from huggingface_hub.errors import HfHubHTTPError

# The columns are not in alphabetical order, so that coordinates show whether their order is kept.
REPOSITORIES = {
    "Repository": ["Larch", "Dunlin", "Tern"],
    "Stars": ["36542", "4512", "3934"],
    "Contributors": [651, 77, 34],
    "Language": ["Python", "Python", "Rust"],
}


class Client(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        token, folder = secrets.token_hex(), tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        lessons = os.path.join(folder.name, "lessons.yaml")
        server = subprocess.Popen(
            [sys.argv[1], "serve", "--addr", "127.0.0.1:0", "--quiet", "--lessons", lessons],
            env={**os.environ, "TABASK_TOKEN": token},
            stderr=subprocess.PIPE,
            text=True,
        )
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        line = server.stderr.readline()
        if not line.startswith("Serving on "):
            raise RuntimeError(line)
        cls.url = line.split()[-1] + "/models/tabask"
        cls.client = InferenceClient(model=cls.url, token=token)

    def ask(self, question, **parameters):
        reply = self.client.table_question_answering(REPOSITORIES, question, **parameters)
        return reply.answer, reply.aggregator, reply.coordinates, reply.cells

    def test_lookup(self):
        self.assertEqual(self.ask("What is the language of Tern?"), ("Rust", "NONE", [[2, 3]], ["Rust"]))

    def test_superlative_with_parameters(self):
        got = self.ask("Which repository has the most contributors?", padding="longest", truncation=True)
        self.assertEqual(got, ("Larch", "NONE", [[0, 0]], ["Larch"]))

    def test_sum(self):
        got = self.ask("What is the total Stars?")
        self.assertEqual(got, ("44988", "SUM", [[0, 1], [1, 1], [2, 1]], ["36542", "4512", "3934"]))

    def test_average(self):
        got = self.ask("What is the average Contributors?")
        self.assertEqual(got, ("254", "AVERAGE", [[0, 2], [1, 2], [2, 2]], ["651", "77", "34"]))

    def test_count(self):
        got = self.ask("How many rows have Language Python?")
        self.assertEqual(got, ("2", "COUNT", [[0, 3], [1, 3]], ["Python", "Python"]))

    def test_refusal(self):
        reply = self.client.table_question_answering(REPOSITORIES, "How many stars does Zanzibar have?")
        self.assertEqual((reply.answer, reply.cells, reply.coordinates), ("", [], []))
        self.assertIn("zanzibar", reply["reason"].lower())

    def test_an_error_says_why(self):
        with self.assertRaisesRegex(HfHubHTTPError, "has 1 cells"):
            self.client.table_question_answering({"A": ["1", "2"], "B": ["3"]}, "What is the total A?")

    def test_wrong_token(self):
        with self.assertRaisesRegex(HfHubHTTPError, "401"):
            InferenceClient(model=self.url, token="wrong").table_question_answering(REPOSITORIES, "What is the total Stars?")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
