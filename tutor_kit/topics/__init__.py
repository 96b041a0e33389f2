"""From a reader's own texts to topics, a report and a model to use again. See docs/topics.md.

``topic_analysis`` makes a ``Study`` of the texts, and ``study_folder`` saves it.
"""

from tutor_kit.corpus import read_documents
from tutor_kit.topics.study import Study
from tutor_kit.topics.study_folder import check_folder, load_model, save
from tutor_kit.topics.topic_analysis import analyse, apply_model
from tutor_kit.topics.topic_model import TopicModel
from tutor_kit.topics.topic_names import read_names
from tutor_kit.topics.vocabulary import read_word_list

__all__ = [
    "Study",
    "TopicModel",
    "analyse",
    "apply_model",
    "check_folder",
    "load_model",
    "read_documents",
    "read_names",
    "read_word_list",
    "save",
]
