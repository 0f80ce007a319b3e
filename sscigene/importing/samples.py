"""Whose each sample is, and whether it is a tumour: from a sample sheet or a TCGA barcode."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from sscigene.data.tables import open_table
from sscigene.data.text_files import MOST_SMALL_BYTES
from sscigene.errors import DataError
from sscigene.importing.parts import listing

TUMOUR, NORMAL = "tumour", "normal"
DEFAULT_CANCER = "COHORT"
_BARCODE = (
    r"^(?P<patient>TCGA-\w\w-\w{4})(?:-(?P<code>\d\d)(?P<vial>[A-Z])?(?:-\w+-(?P<plate>\w{4}))?)?"
)
_FIXED = "ffpe|formalin|^(?:true|yes|y|1)$"
_PRIMARY_CODES = ["01", "03", "09", "11"]
_SHEET_COLUMNS = {
    "sample": ("sample(id|name|barcode)?", "barcode|tumou?rsamplebarcode"),
    "file": ("file(name)?",),
    "patient": ("(patient|case|donor|subject|individual|pair)(id)?",),
    "kind": ("tissuetype", "(sample)?type|condition|group|status|tissue"),
    "descriptor": ("tumou?rdescriptor", "sampletype"),
    "fixation": ("preservation(method)?|(is)?ffpe|fixation",),
    "cancer": ("cancer(type)?|project(id)?|cohort",),
}


def _key(names: pd.Series) -> pd.Series:
    return names.astype("str").str.strip().str.upper().str.replace(r"[\s._]", "-", regex=True)


def cancer_code(names: pd.Series) -> pd.Series:
    return _key(names).str.removeprefix("TCGA-")


@dataclass(frozen=True, eq=False)
class Samples:
    """`sheet` is indexed by sample name and by file name."""

    sheet: pd.DataFrame

    @classmethod
    def read(cls, path: Path | None) -> Self:
        if path is None:
            return cls(pd.DataFrame(columns=[*_SHEET_COLUMNS], dtype="str"))
        table = open_table(path, MOST_SMALL_BYTES)
        cells, found = table.text(), {n: table.find(*forms) for n, forms in _SHEET_COLUMNS.items()}
        if None in (found["patient"], found["kind"]) or found["sample"] is found["file"] is None:
            raise DataError(
                f"{path.name} needs the columns sample (or file), patient and type. It has: "
                f"{listing(table.names, 12)}."
            )
        sheet = pd.DataFrame({n: cells.get(c) for n, c in found.items()}, dtype="str")
        words = sheet["kind"].str.lower()
        is_tumour = words.str.contains(r"tumou?r|primary|metasta|cancer|recurr|^t$|^case$")
        is_normal = words.str.contains(
            r"\bnormal|_normal|control|healthy|adjacent|non.?tumou?r|^n$"
        )
        # GDC lists a MAF under both of its samples: "Tumor, Normal".
        is_normal &= ~(words.str.contains(",") & is_tumour)
        if (unclear := ~(is_tumour | is_normal) & sheet["patient"].notna()).any():
            line = unclear.idxmax()
            raise DataError(
                f"Line {line} of {path.name}: {sheet['kind'][line]!r} is not tumour or normal."
            )
        sheet["kind"] = np.where(is_normal, NORMAL, TUMOUR)
        sheet["patient"] = _key(sheet["patient"].str.replace(",.*", "", regex=True))
        named = pd.concat(sheet.assign(key=_key(sheet[name])) for name in ("sample", "file"))
        named = named.dropna(subset=["key", "patient"]).drop_duplicates(["key", "patient", "kind"])
        if (twice := named["key"].duplicated()).any():
            raise DataError(
                f"Line {twice.idxmax()} of {path.name} contradicts an earlier line about "
                f"{named['key'][twice].iloc[0]}."
            )
        return cls(named.set_index("key"))

    def describe(self, names: pd.Series, cancer: str | None = None) -> pd.DataFrame:
        """Each sample's `patient`, `kind`, `cancer`, `is_fixed`, and `order`: lower is preferred.

        `patient` is missing for a sample that neither the sheet nor a barcode explains.
        """
        keys = _key(names).reset_index(drop=True)
        # A sheet lists TCGA's samples, where a matrix or a MAF may name their aliquots.
        known_as = keys.mask(
            keys.str.startswith("TCGA-") & ~keys.isin(self.sheet.index), keys.str[:16]
        )
        listed = self.sheet.reindex(known_as).reset_index(drop=True)
        barcode = keys.where(keys.str.startswith("TCGA-"), _key(listed["sample"])).str.extract(
            _BARCODE
        )
        code, vial = pd.to_numeric(barcode["code"]), barcode["vial"].fillna("A")
        by_code = pd.Series(np.select([code < 10, code < 20], [TUMOUR, NORMAL], ""), dtype="str")
        # TCGA's formalin-fixed samples are vial Z, or a later vial on the plates of its pilot.
        by_barcode = (vial == "Z") | ((vial != "A") & barcode["plate"].str.startswith("A27"))
        is_later = listed["descriptor"].str.contains("metasta|recurr", case=False)
        is_later |= code.notna() & ~barcode["code"].isin(_PRIMARY_CODES)
        patient = listed["patient"].fillna(barcode["patient"])
        project = self.sheet.groupby("patient")["cancer"].first().reindex(patient)
        stated = listed["cancer"].fillna(project.reset_index(drop=True))
        fixation = listed["fixation"].str.lower()
        return pd.DataFrame(
            {
                "patient": patient,
                "kind": listed["kind"].fillna(by_code),
                "cancer": cancer or cancer_code(stated).fillna(DEFAULT_CANCER),
                "is_fixed": by_barcode
                | (fixation.str.contains(_FIXED) & ~fixation.str.match("no")),
                "order": 100 * is_later + vial.map(ord),
            }
        )

    def recognise(self, names: pd.Series) -> pd.Series:
        return self.describe(names)["patient"].notna()


@dataclass(frozen=True, eq=False)
class Pairs:
    """Which columns of a matrix to compare.

    Attributes:
        usable: the samples that count, paired or not.
        members: for the paired ones, by column number: `cancer`, `patient` and `kind`.
    """

    usable: np.ndarray
    members: pd.DataFrame

    @classmethod
    def of(cls, samples: pd.DataFrame, names: pd.Series, origin: str, notes: list[str]) -> Self:
        known = samples["patient"].notna() & (samples["kind"] != "")
        if not known.any():
            raise DataError(
                f"The samples of {origin} ({listing(names, 3)}) are not TCGA barcodes with a "
                "sample type, and no sample sheet lists them. Give a sheet with the columns "
                "sample, patient and type."
            )
        if not known.all():
            notes.append(f"{origin}: Left out unknown samples: {listing(names[~known.array])}.")
        if fixed := (known & samples["is_fixed"]).sum():
            notes.append(f"{origin}: Left out {fixed:,} formalin-fixed samples.")
        usable = samples[known & ~samples["is_fixed"]]
        best = usable.groupby(["cancer", "patient", "kind"])["order"].transform("min")
        chosen = usable[usable["order"] == best]
        members = chosen[chosen.groupby(["cancer", "patient"])["kind"].transform("nunique") == 2]
        if members.empty:
            counts = usable["kind"].value_counts()
            raise DataError(
                f"{origin} has {counts.get(TUMOUR, 0):,} tumour and {counts.get(NORMAL, 0):,} "
                "normal samples, and no patient has both. A change needs such pairs: add the "
                "normals, or build without this file."
            )
        pairs = members.groupby("cancer")["patient"].nunique()
        counted = (f"{pairs.get(cancer, 0):,} in {cancer}" for cancer in usable["cancer"].unique())
        notes.append(f"{origin}: Patients with a tumour and a normal: {', '.join(counted)}.")
        return cls(usable.index.to_numpy(), members[["cancer", "patient", "kind"]])

    def mean_difference(self, values: pd.DataFrame) -> pd.DataFrame:
        """Tumour minus normal, averaged over the patients of each cancer type."""
        paired = values.iloc[:, self.members.index].T.set_axis(self.members.index)
        means = paired.groupby([self.members[key] for key in ("kind", "cancer", "patient")]).mean()
        return (means.loc[TUMOUR] - means.loc[NORMAL]).groupby(level="cancer").mean().T
