import json

from ossicle.results import json_schema

print(json.dumps(json_schema(), indent=1))
