"""The live Enrichr service. gseapy's client is not used, since it waits for ever."""

import io
import os
from collections.abc import Iterable
from typing import Any

import pandas as pd
import requests

from sscigene.analysis.enrichment import ENRICHR_COLUMNS
from sscigene.errors import DownloadError

ADDRESS = "https://maayanlab.cloud/Enrichr"
_TIMEOUT_SECONDS = 30


def enrich_online(genes: Iterable[str], library: str) -> pd.DataFrame:
    """Send gene symbols to Enrichr, a third party, and return its table for one library."""
    address = os.environ.get("SSCIGENE_ENRICHR", ADDRESS).rstrip("/")

    def ask(method: str, path: str, **content: Any) -> requests.Response:
        reply = requests.request(method, f"{address}/{path}", timeout=_TIMEOUT_SECONDS, **content)
        reply.raise_for_status()
        return reply

    try:
        # Asked first, so that the list is not sent in vain.
        offered = ask("GET", "datasetStatistics").json()["statistics"]
        if library not in {each["libraryName"] for each in offered}:
            raise DownloadError(f"Enrichr has no library {library!r}. Your genes were not sent.")
        form = {"list": (None, "\n".join(genes)), "description": (None, "sscigene")}
        number = ask("POST", "addList", files=form).json()["userListId"]
        query = {"userListId": number, "filename": "result", "backgroundType": library}
        text = ask("GET", "export", params=query).content.strip()
        if not text:
            return pd.DataFrame(columns=ENRICHR_COLUMNS)
        return pd.read_csv(io.BytesIO(text), sep="\t", keep_default_na=False)[ENRICHR_COLUMNS]
    except requests.Timeout as error:
        raise DownloadError(f"Enrichr did not answer in {_TIMEOUT_SECONDS} seconds.") from error
    except requests.HTTPError as error:
        status = getattr(error.response, "status_code", "an error")
        raise DownloadError(f"Enrichr answered {status}. Try again later.") from error
    except (ValueError, KeyError, TypeError) as error:
        raise DownloadError("Enrichr's answer is not in the form that it documents.") from error
    except requests.RequestException as error:
        raise DownloadError("Could not reach Enrichr. Check the internet connection.") from error
