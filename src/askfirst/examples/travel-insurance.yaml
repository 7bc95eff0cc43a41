title:
  en: Travel insurance quote (illustration)
  es: Presupuesto de seguro de viaje (ejemplo)
  fr: Devis d’assurance voyage (exemple)
description:
  en: Whether a single trip can be covered, and at what price.
  es: Si se puede asegurar un viaje, y a qué precio.
  fr: Savoir si un voyage peut être assuré, et à quel prix.
disclaimer:
  en: The insurer, its rules and its prices are made up. This is not an offer.
  es: La aseguradora, sus reglas y sus precios son inventados. Esto no es una oferta.
  fr: L’assureur, ses règles et ses prix sont fictifs. Ceci n’est pas une offre.

# The Spanish and French are model-translated.
facts:
  destination:
    type: choice
    choices:
      home: {en: Within the UK, es: Dentro del Reino Unido, fr: Au Royaume-Uni}
      europe: {en: Europe, es: Europa, fr: Europe}
      americas:
        en: The USA, Canada or the Caribbean
        es: Estados Unidos, Canadá o el Caribe
        fr: États-Unis, Canada ou Caraïbes
      world: {en: Anywhere else, es: Cualquier otro lugar, fr: Ailleurs}
    label: {en: Destination, es: Su destino, fr: Votre destination}
    ask:
      en: Where are you going?
      es: ¿Adónde viaja?
      fr: Où allez-vous ?
  advised_against:
    type: boolean
    when: destination != "home"
    otherwise: false
    label:
      en: The government advises against going there
      es: El Gobierno desaconseja viajar allí
      fr: Le gouvernement déconseille de s’y rendre
    ask:
      en: Does the government advise against travel to anywhere on your trip?
      es: ¿Desaconseja el Gobierno viajar a alguno de los lugares de su viaje?
      fr: Le gouvernement déconseille-t-il de se rendre dans l’un des lieux de votre voyage ?
    likelihood: 0.03
  leaves:
    type: date
    label: {en: Day you leave, es: Su fecha de salida, fr: Votre date de départ}
    ask:
      en: On what date do you leave?
      es: ¿En qué fecha sale?
      fr: À quelle date partez-vous ?
  returns:
    type: date
    label: {en: Day you come back, es: Su fecha de regreso, fr: Votre date de retour}
    ask:
      en: On what date do you come back?
      es: ¿En qué fecha regresa?
      fr: À quelle date revenez-vous ?
  travellers:
    type: list
    item: {en: traveller, es: viajero, fr: voyageur}
    min: 1
    max: 6
    label: {en: Number of travellers, es: El número de viajeros, fr: Le nombre de voyageurs}
    ask:
      en: How many people are travelling, including you?
      es: ¿Cuántas personas viajan, contándose usted?
      fr: Combien de personnes voyagent, vous compris ?
    of:
      age:
        type: integer
        min: 0
        max: 120
        unit: years
        label:
          en: Age of traveller {n}
          es: La edad del viajero {n}
          fr: L’âge du voyageur {n}
        ask:
          en: How old is traveller {n}?
          es: ¿Cuántos años tiene el viajero {n}?
          fr: Quel âge a le voyageur {n} ?
      has_condition:
        type: boolean
        label:
          en: Traveller {n} has a medical condition
          es: El viajero {n} tiene un problema de salud
          fr: Le voyageur {n} a un problème de santé
        ask:
          en: Has traveller {n} had treatment for a medical condition in the last two years?
          es: ¿Ha recibido el viajero {n} tratamiento por algún problema de salud en los dos últimos años?
          fr: Le voyageur {n} a-t-il été soigné pour un problème de santé ces deux dernières années ?
        likelihood: 0.25
      awaiting_surgery:
        type: boolean
        when: has_condition
        otherwise: false
        label:
          en: Traveller {n} is waiting for surgery
          es: El viajero {n} está a la espera de una operación
          fr: Le voyageur {n} attend une opération
        ask:
          en: Is traveller {n} waiting for surgery, or for the results of tests?
          es: ¿Está el viajero {n} a la espera de una operación o de los resultados de alguna prueba?
          fr: Le voyageur {n} attend-il une opération ou des résultats d’examens ?
        likelihood: 0.1
    rules:
      share:
        value: (0.5 if age < 18 else 1 if age < 65 else 2) + (0.5 if has_condition else 0)
        label:
          en: Adult rates for traveller {n}
          es: Las tarifas de adulto del viajero {n}
          fr: Les tarifs adulte du voyageur {n}
  cover:
    type: choice
    choices:
      basic:
        en: Basic (medical costs only)
        es: Básica (solo gastos médicos)
        fr: Essentielle (frais médicaux seulement)
      standard:
        en: Standard (also baggage and delays)
        es: Estándar (también equipaje y retrasos)
        fr: Standard (avec bagages et retards)
      full:
        en: Full (also cancellation)
        es: Completa (también anulación)
        fr: Complète (avec annulation)
    label: {en: Level of cover, es: Su cobertura, fr: Votre formule}
    ask:
      en: Which level of cover do you want?
      es: ¿Qué cobertura desea?
      fr: Quelle formule souhaitez-vous ?
  trip_cost:
    type: number
    min: 0
    max: 50000
    unit: GBP
    when: cover == "full"
    otherwise: 0
    label: {en: Cost of the trip, es: El coste del viaje, fr: Le coût du voyage}
    ask:
      en: How much does the trip cost, for everyone together?
      es: ¿Cuánto cuesta el viaje en total, para todos los viajeros?
      fr: Combien coûte le voyage au total, pour tous les voyageurs ?
    help:
      en: Count what you would lose if you had to cancel.
      es: Cuente lo que perdería si tuviera que anularlo.
      fr: Comptez ce que vous perdriez en cas d’annulation.
    cost: 3
  extras:
    type: choice
    many: true
    choices:
      winter: {en: Winter sports, es: Deportes de invierno, fr: Sports d’hiver}
      cruise: {en: A cruise, es: Un crucero, fr: Une croisière}
      gadgets:
        en: Phones and laptops
        es: Teléfonos y portátiles
        fr: Téléphones et ordinateurs portables
    when: cover != "basic"
    otherwise: []
    label: {en: Extra cover, es: Sus coberturas adicionales, fr: Vos garanties supplémentaires}
    ask:
      en: Do you want extra cover for any of these?
      es: ¿Desea alguna de estas coberturas adicionales?
      fr: Souhaitez-vous l’une de ces garanties supplémentaires ?
  existing_customer:
    type: boolean
    label:
      en: You have another policy with us
      es: Tiene otra póliza con nosotros
      fr: Vous avez un autre contrat chez nous
    ask:
      en: Do you have another policy with us?
      es: ¿Tiene otra póliza con nosotros?
      fr: Avez-vous un autre contrat chez nous ?
    likelihood: 0.2

constants:
  longest_trip:
    label: {en: longest trip, es: La duración máxima, fr: La durée maximale}
    value: 90
    unit: days
  weekly_rate:
    label: {en: weekly rate, es: La tarifa semanal, fr: Le tarif hebdomadaire}
    unit: GBP
    value:
      home: {basic: 4, standard: 6, full: 7}
      europe: {basic: 9, standard: 13, full: 15}
      americas: {basic: 24, standard: 31, full: 35}
      world: {basic: 18, standard: 24, full: 27}
  extra_price:
    label: {en: extra price, es: El suplemento, fr: Le supplément}
    unit: GBP
    value: {winter: 28, cruise: 19, gadgets: 12.50}
  cancellation_rate:
    label: {en: cancellation rate, es: La tasa de anulación, fr: Le taux d’annulation}
    value: 1.5
    unit: "%"
  tax_rate:
    label: {en: tax rate, es: El tipo impositivo, fr: Le taux de taxe}
    value: 20
    unit: "%"

rules:
  days:
    value: days_between(leaves, returns) + 1
    label: {en: Length of the trip, es: La duración del viaje, fr: La durée du voyage}
  needs_underwriter:
    value: any(person.age >= 80 or person.awaiting_surgery for person in travellers)
    label:
      en: Someone needs a medical review
      es: Alguien necesita una valoración médica
      fr: Quelqu’un a besoin d’un avis médical
    source:
      en: Underwriting guide, section 3
      es: Guía de suscripción, apartado 3
      fr: Guide de souscription, section 3
  decision:
    value: >
      "decline" if advised_against or days > longest_trip
      else "refer" if needs_underwriter
      else "offer"
    label: {en: Our decision, es: Nuestra decisión, fr: Notre décision}
    labels:
      offer: {en: offer, es: oferta, fr: offre}
      refer: {en: refer, es: pendiente de revisión, fr: à examiner}
      decline: {en: decline, es: denegación, fr: refus}
    say:
      offer:
        en: We can cover this trip.
        es: Podemos asegurar este viaje.
        fr: Nous pouvons assurer ce voyage.
      refer:
        en: We need to talk to you before we can give a price.
        es: Tenemos que hablar con usted antes de darle un precio.
        fr: Nous devons vous parler avant de pouvoir donner un prix.
      decline:
        en: We cannot cover this trip.
        es: No podemos asegurar este viaje.
        fr: Nous ne pouvons pas assurer ce voyage.
    next_steps:
      offer:
        en: Keep a copy of this quote, and read the policy before you buy.
        es: Guarde una copia de este presupuesto y lea la póliza antes de contratarla.
        fr: Conservez une copie de ce devis et lisez le contrat avant de souscrire.
      refer:
        en: Phone us, with a copy of these answers to hand.
        es: Llámenos con una copia de estas respuestas a mano.
        fr: Appelez-nous en gardant une copie de ces réponses sous la main.
  weeks:
    value: ceil(convert(days, "weeks"))
    label: {en: Weeks charged, es: Las semanas facturadas, fr: Les semaines facturées}
  shares:
    value: sum(person.share for person in travellers)
    label:
      en: Adult rates in all
      es: El total de tarifas de adulto
      fr: Le total des tarifs adulte
  base_price:
    value: weekly_rate[destination][cover] * shares * weeks
    unit: GBP
    label:
      en: Price of the main cover
      es: El precio de la cobertura principal
      fr: Le prix de la garantie principale
  added_price:
    value: sum(extra_price[extra] for extra in extras) + trip_cost * cancellation_rate / 100
    unit: GBP
    label:
      en: Price of cancellation and extra cover
      es: El precio de la anulación y las coberturas adicionales
      fr: Le prix de l’annulation et des garanties supplémentaires
  before_tax:
    value: (base_price + added_price) * (0.9 if existing_customer else 1)
    unit: GBP
    label: {en: Price before tax, es: El precio sin impuestos, fr: Le prix hors taxe}
  premium:
    value: round(before_tax * (1 + tax_rate / 100), 2) if decision == "offer" else 0
    unit: GBP
    label: {en: Premium, es: Su prima, fr: Votre prime}
    say:
      0: {en: There is nothing to pay., es: No hay nada que pagar., fr: Il n’y a rien à payer.}
      otherwise:
        en: The premium is {premium}, including tax at {tax_rate}.
        es: La prima es de {premium}, con un {tax_rate} de impuestos incluido.
        fr: La prime est de {premium}, taxe de {tax_rate} comprise.

require:
  - value: returns >= leaves
    label:
      en: You come back on or after the day you leave
      es: El regreso no puede ser anterior a la salida
      fr: Le retour ne peut pas précéder le départ

goal: [decision, premium]

examples:
  - name: A family skiing for eight days
    facts:
      destination: europe
      advised_against: false
      leaves: 2027-02-13
      returns: 2027-02-20
      travellers:
        - {age: 41, has_condition: false}
        - {age: 39, has_condition: true, awaiting_surgery: false}
        - {age: 9, has_condition: false}
      cover: full
      trip_cost: 3200
      extras: [winter, gadgets]
      existing_customer: true
    expect: {decision: offer, premium: 192.78}
  - name: Too long a trip is declined without another question
    facts: {leaves: 2027-01-01, returns: 2027-04-01}
    expect: {decision: decline, premium: 0}
