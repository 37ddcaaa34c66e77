default: triage
