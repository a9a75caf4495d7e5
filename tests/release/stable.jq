# What a program may rely on in the command's standard output, as one fact a line. Text is taken
# whole. JSON may gain members, so each is a fact of its own. Of those that depend on timing, tuning,
# the build or wording, only the type counts.
def varies:
  test("seconds|fraction|date|bytes|score|spread|share|efficiency|busy|samples|signature|" +
       "claim|route|version|program|commit|compiler|flags");

def is_leaf: type != "object" and (type != "array" or all(.[]; type != "object"));

def facts($path):
  if is_leaf then "\($path) = \(if $path | varies then type else tojson end)"
  else to_entries[] | .key as $key | .value | facts("\($path).\($key)") end;

[inputs] | to_entries | length as $lines |
"\($lines) lines",
(.[] | "line \(.key)" as $line | .value |
  if startswith("{") then fromjson | facts($line) else "\($line) = \(.)" end)
