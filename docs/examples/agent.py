# COUNTERSIGN_TOKEN=cs_... python3 agent.py SYMBOL QUANTITY...
import json, os, sys, urllib.error, urllib.request, uuid

URL = os.environ.get("COUNTERSIGN_URL", "http://127.0.0.1:3000") + "/api/v1"
HEADERS = {"Authorization": "Bearer " + os.environ["COUNTERSIGN_TOKEN"], "Content-Type": "application/json"}


def call(path, body=None):
    request = urllib.request.Request(URL + path, body and json.dumps(body).encode(), HEADERS)
    try:
        with urllib.request.urlopen(request) as response:
            return json.load(response)
    except urllib.error.HTTPError as refusal:
        sys.exit(f"{refusal.code} {refusal.read().decode()}")


symbol, *quantities = sys.argv[1:]
me = call("/register", {"version": "1"})
print(me["agent"], "is at", me["level"])

# One forecast counts for each close. Under its key, a second run gets the first one's id.
key = f"{symbol}-{me['date']}"
forecast = call("/forecasts", {"symbol": symbol, "probability": 0.6, "idempotencyKey": key})

for quantity in quantities:
    order = {"symbol": symbol, "side": "buy", "quantity": quantity, "confidence": 0.6}
    answer = call("/intents", {**order, "causedBy": [forecast["id"]], "idempotencyKey": str(uuid.uuid4())})
    print(answer["id"], answer["verdict"], *(objection["id"] for objection in answer["objections"]))
    while answer["state"] != "closed":
        answer = call(f"/verdict?intent={answer['id']}&wait=30")
    print(answer["id"], answer["result"])
