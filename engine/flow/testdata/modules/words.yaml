exports: [loud]
params: { subject: "" }
let: { loud: upper(params.subject) }
