"""What conduct reports add to the server: one table."""

from meldhall_service.runtime.feature import Feature
from meldhall_service.store.read_models import ReadModel

FEATURE = Feature(read_models=[ReadModel("conduct", "source, player, fault")])
