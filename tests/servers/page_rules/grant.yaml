title: {en: Housing grant, es: Ayuda a la vivienda}
description: {en: Help with your rent., es: Ayuda con el alquiler.}
disclaimer: {en: This is not advice., es: Esto no es asesoramiento.}
version: "2030.1"
facts:
  born:
    type: date
    section: {en: About you, es: Sobre usted}
    label: {en: Your date of birth, es: Su fecha de nacimiento}
    ask: {en: "When were you born?", es: "¿Cuándo nació?"}
  renting:
    type: boolean
    section: {en: Your home, es: Su vivienda}
    label: {en: You rent, es: Vive de alquiler}
    ask: {en: "Do you rent your home?", es: "¿Vive de alquiler?"}
  rent:
    type: number
    min: 0
    unit: EUR/month
    when: renting
    otherwise: 0
    section: {en: Your home, es: Su vivienda}
    label: {en: Your rent, es: Su alquiler}
    ask: {en: "What is your rent?", es: "¿Cuánto paga de alquiler?"}
    help: {en: Leave out heating., es: Sin la calefacción.}
  savings:
    type: number
    min: 0
    unit: EUR
    section: {en: Your money, es: Su dinero}
    label: {en: Your savings, es: Sus ahorros}
    ask: {en: "How much have you saved?", es: "¿Cuánto tiene ahorrado?"}
rules:
  eligible:
    value: renting and savings <= 16000 and years_between(born, today()) >= 18
    label: {en: Housing grant, es: Ayuda a la vivienda}
    say:
      true: {en: You can get a grant., es: Puede recibir la ayuda.}
      false: {en: You cannot get a grant., es: No puede recibir la ayuda.}
    next_steps:
      true: {en: "Apply at https://example.org/apply.", es: "Solicítela en https://example.org/apply."}
  grant:
    value: rent / 2 if eligible else 0
    unit: EUR/month
    label: {en: Your grant, es: Su ayuda}
require:
  - value: born <= today()
    label: {en: You have been born, es: Usted ya ha nacido}
goal: [eligible, grant]
