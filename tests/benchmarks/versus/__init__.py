"""RayStack beside Mitsuba 3: the same scenes, checked to agree, and then timed to equal error."""

from typing import Any

Json = dict[str, Any]
