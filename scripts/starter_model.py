"""Learn the starter's reading model and verdicts again: `python scripts/starter_model.py`.

Run it after a change to the starter's tables, to the reader, to the validator or to their rules.
"""

from lexicon.build import shards
from lexicon.build.evidence import Evidence
from lexicon.build.gathering import gather
from lexicon.build.recipe import load_recipe
from lexicon.build.stages import saved_models, senses
from lexicon.build.stages.claims import source_claims
from lexicon.build.stages.dictionary import learnt, teachers
from lexicon.progress import quiet


def relearnt() -> tuple[list[Evidence], saved_models.Dictionary]:
    """The starter's sources that teach the model, and what the pipeline learns from them."""
    recipe = load_recipe("starter")
    sources = gather(recipe, offline=True, scheduler=None, progress=quiet)
    claims = source_claims(sources, senses.word_facts(senses.source_senses(sources)))
    return teachers(sources), learnt(sources, claims, recipe.variants, quiet)


if __name__ == "__main__":
    files = saved_models.packed(*relearnt(), smallest=True)
    shards.save(saved_models.SHIPPED, files)
    print({name: len(content) for name, content in files.items()})
