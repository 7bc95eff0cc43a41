title:
  en: Household support (illustration)
  es: Ayuda al hogar (ejemplo)
  fr: Aide au foyer (exemple)
description:
  en: A means-tested weekly payment with parts for living costs, children and housing.
  es: Un pago semanal según los ingresos, con partes para gastos básicos, hijos y vivienda.
  fr: Un versement hebdomadaire sous conditions de ressources, avec des parts pour la vie courante, les enfants et le logement.
disclaimer:
  en: The scheme, its rules and its amounts are made up. This is not advice.
  es: La ayuda, sus reglas y sus importes son inventados. Esto no es asesoramiento.
  fr: L’aide, ses règles et ses montants sont fictifs. Ceci n’est pas un conseil.

# The Spanish and French are model-translated.
facts:
  # You
  born:
    type: date
    min: 1900-01-01
    label: {en: Your date of birth, es: Su fecha de nacimiento, fr: Votre date de naissance}
    ask:
      en: What is your date of birth?
      es: ¿Cuál es su fecha de nacimiento?
      fr: Quelle est votre date de naissance ?
  lives_here:
    type: boolean
    label:
      en: You live in the district
      es: Vive en el distrito
      fr: Vous habitez dans le district
    ask:
      en: Is your main home in the district?
      es: ¿Está su vivienda habitual en el distrito?
      fr: Votre résidence principale se trouve-t-elle dans le district ?
    likelihood: 0.95
  status:
    type: choice
    choices:
      citizen: {en: I am a citizen, es: Tengo la nacionalidad, fr: J’ai la nationalité}
      settled:
        en: I have permanent residence
        es: Tengo residencia permanente
        fr: J’ai un titre de séjour permanent
      refugee:
        en: I have refugee status
        es: Tengo el estatuto de refugiado
        fr: J’ai le statut de réfugié
      visa:
        en: I have a visa with a time limit
        es: Tengo un visado temporal
        fr: J’ai un visa à durée limitée
    label: {en: Your immigration status, es: Su situación migratoria, fr: Votre statut de séjour}
    ask:
      en: What is your immigration status?
      es: ¿Cuál es su situación migratoria?
      fr: Quel est votre statut de séjour ?
    cost: 2
  visa_allows_benefits:
    type: boolean
    when: status == "visa"
    otherwise: false
    label:
      en: Your visa allows benefits
      es: Su visado permite recibir prestaciones
      fr: Votre visa ouvre droit aux prestations
    ask:
      en: Does your visa allow you to claim benefits?
      es: ¿Le permite su visado solicitar prestaciones?
      fr: Votre visa vous permet-il de demander des prestations ?
    help:
      en: It does not if it says "no public funds".
      es: No lo permite si indica «no public funds».
      fr: Ce n’est pas le cas s’il porte la mention « no public funds ».
    likelihood: 0.2
  student:
    type: boolean
    label: {en: You study full time, es: Estudia a tiempo completo, fr: Vous étudiez à temps plein}
    ask:
      en: Are you a full-time student?
      es: ¿Estudia a tiempo completo?
      fr: Faites-vous des études à temps plein ?
    likelihood: 0.1
  care_leaver:
    type: boolean
    label:
      en: You grew up in care
      es: Creció bajo tutela pública
      fr: Vous avez grandi en placement
    ask:
      en: Were you looked after by a local authority at any time after you turned 14?
      es: ¿Estuvo bajo la tutela de una administración en algún momento después de cumplir 14 años?
      fr: Avez-vous fait l’objet d’un placement par les services sociaux après vos 14 ans ?
    likelihood: 0.05
    cost: 2
  in_institution:
    type: boolean
    label:
      en: You are in prison or long-term hospital care
      es: Está en prisión o en hospitalización prolongada
      fr: Vous êtes en prison ou en hospitalisation de longue durée
    ask:
      en: Are you in prison, or have you been in hospital for more than six months?
      es: ¿Está en prisión, o lleva más de seis meses en un hospital?
      fr: Êtes-vous en prison, ou à l’hôpital depuis plus de six mois ?
    likelihood: 0.02
    cost: 2
  disabled:
    type: boolean
    label:
      en: You get a disability benefit
      es: Recibe una prestación por discapacidad
      fr: Vous recevez une allocation de handicap
    ask:
      en: Do you get a disability benefit?
      es: ¿Recibe una prestación por discapacidad?
      fr: Recevez-vous une allocation de handicap ?
    likelihood: 0.15
  carer:
    type: boolean
    label:
      en: You look after a disabled person
      es: Cuida de una persona con discapacidad
      fr: Vous vous occupez d’une personne handicapée
    ask:
      en: Do you look after someone who is disabled, without pay?
      es: ¿Cuida, sin cobrar, de una persona con discapacidad?
      fr: Vous occupez-vous bénévolement d’une personne handicapée ?
    likelihood: 0.1
  caring_hours:
    type: number
    min: 0
    max: 168
    unit: hours/week
    when: carer
    otherwise: 0
    label: {en: Your hours of caring, es: Sus horas de cuidados, fr: Vos heures d’aide}
    ask:
      en: For how many hours a week do you look after a disabled person?
      es: ¿Cuántas horas a la semana cuida de una persona con discapacidad?
      fr: Combien d’heures par semaine vous occupez-vous d’une personne handicapée ?

  # Your household
  has_partner:
    type: boolean
    label: {en: You live with a partner, es: Vive en pareja, fr: Vous vivez en couple}
    ask:
      en: Do you live with a partner?
      es: ¿Vive en pareja?
      fr: Vivez-vous en couple ?
  partner_disabled:
    type: boolean
    when: has_partner
    otherwise: false
    label:
      en: Your partner gets a disability benefit
      es: Su pareja recibe una prestación por discapacidad
      fr: Votre partenaire reçoit une allocation de handicap
    ask:
      en: Does your partner get a disability benefit?
      es: ¿Recibe su pareja una prestación por discapacidad?
      fr: Votre partenaire reçoit-il ou elle une allocation de handicap ?
    likelihood: 0.15
  children:
    type: list
    item: {en: child, es: hijo, fr: enfant}
    max: 8
    label: {en: Number of children, es: El número de hijos, fr: Le nombre d’enfants}
    ask:
      en: How many children under 20 live with you?
      es: ¿Cuántos hijos menores de 20 años viven con usted?
      fr: Combien d’enfants de moins de 20 ans vivent avec vous ?
    name_by: first_name
    of:
      first_name:
        type: text
        label:
          en: First name of child {n}
          es: El nombre del hijo {n}
          fr: Le prénom de l’enfant {n}
        ask:
          en: What is the first name of child {n}?
          es: ¿Cómo se llama su hijo o hija n.º {n}?
          fr: Quel est le prénom de l’enfant {n} ?
      age:
        type: integer
        min: 0
        max: 19
        unit: years
        label:
          en: "{name}'s age"
          es: La edad de {name}
          fr: L’âge de {name}
        ask:
          en: How old is {name}?
          es: ¿Cuántos años tiene {name}?
          fr: Quel âge a {name} ?
      in_education:
        type: boolean
        when: age >= 16
        otherwise: false
        label:
          en: "{name} is in education"
          es: "{name} estudia"
          fr: "{name} suit des études"
        ask:
          en: Is {name} at school or college full time?
          es: ¿Estudia {name} a tiempo completo?
          fr: Est-ce que {name} suit des études à temps plein ?
        likelihood: 0.8
      disabled:
        type: boolean
        label:
          en: "{name} gets a disability benefit"
          es: "{name} recibe una prestación por discapacidad"
          fr: "{name} reçoit une allocation de handicap"
        ask:
          en: Does {name} get a disability benefit?
          es: ¿Recibe {name} una prestación por discapacidad?
          fr: Est-ce que {name} reçoit une allocation de handicap ?
        likelihood: 0.1
    rules:
      dependent:
        value: age < 16 or in_education
        label:
          en: Child {n} depends on you
          es: El hijo {n} está a su cargo
          fr: L’enfant {n} est à votre charge
  childcare:
    type: number
    min: 0
    unit: GBP/week
    when: works and any(child.age < 12 for child in children)
    otherwise: 0
    label: {en: Your childcare costs, es: Sus gastos de cuidado infantil, fr: Vos frais de garde}
    ask:
      en: How much do you pay for registered childcare each week?
      es: ¿Cuánto paga a la semana por un servicio autorizado de cuidado infantil?
      fr: Combien payez-vous par semaine pour un mode de garde agréé ?
    cost: 2

  # Your home
  home:
    type: choice
    choices:
      private:
        en: I rent from a private landlord
        es: Alquilo a un particular
        fr: Je suis locataire dans le privé
      social:
        en: I rent from the council or a housing association
        es: Alquilo una vivienda social
        fr: Je suis locataire d’un logement social
      owned: {en: I own it, es: Es de mi propiedad, fr: Je suis propriétaire}
      other:
        en: I live with family or friends, or have no fixed home
        es: Vivo con familiares o amigos, o no tengo domicilio fijo
        fr: Je vis chez des proches, ou je n’ai pas de domicile fixe
    label: {en: Your home, es: Su vivienda, fr: Votre logement}
    ask:
      en: Which describes your home?
      es: ¿Cuál es su situación de vivienda?
      fr: Quelle est votre situation de logement ?
  rent:
    type: number
    min: 0
    unit: GBP/week
    when: home in ["private", "social"]
    otherwise: 0
    label: {en: Your rent, es: Su alquiler, fr: Votre loyer}
    ask:
      en: What is your rent each week?
      es: ¿Cuánto paga de alquiler a la semana?
      fr: Quel est votre loyer par semaine ?
    help:
      en: Leave out charges for water, heating and meals.
      es: No incluya el agua, la calefacción ni las comidas.
      fr: Ne comptez pas l’eau, le chauffage ni les repas.
    cost: 2
  landlord_is_family:
    type: boolean
    when: home == "private"
    otherwise: false
    label:
      en: Your landlord is a close relative
      es: Su arrendador es un familiar cercano
      fr: Votre propriétaire est un proche parent
    ask:
      en: Is your landlord a close relative of yours?
      es: ¿Es su arrendador un familiar cercano?
      fr: Votre propriétaire est-il un proche parent ?
    likelihood: 0.05
  area:
    type: choice
    choices:
      centre: {en: The city centre, es: El centro de la ciudad, fr: Le centre-ville}
      suburbs: {en: The suburbs, es: Las afueras, fr: La banlieue}
      rural:
        en: A village or the countryside
        es: Un pueblo o el campo
        fr: Un village ou la campagne
    when: home == "private"
    label: {en: Your area, es: Su zona, fr: Votre secteur}
    ask:
      en: Where in the district is your home?
      es: ¿En qué zona del distrito está su vivienda?
      fr: Dans quel secteur du district se trouve votre logement ?

  # Your money
  works:
    type: boolean
    label: {en: You work, es: Trabaja, fr: Vous travaillez}
    ask:
      en: Do you do any paid work?
      es: ¿Tiene algún trabajo remunerado?
      fr: Avez-vous un travail rémunéré ?
  pay:
    type: number
    min: 0
    unit: GBP/month
    when: works
    otherwise: 0
    label: {en: Your pay, es: Su sueldo, fr: Votre salaire}
    ask:
      en: What is your pay each month?
      es: ¿Cuánto cobra al mes?
      fr: Quel est votre salaire par mois ?
    help:
      en: After tax. If it varies, take the average of the last three months.
      es: Después de impuestos. Si varía, use la media de los tres últimos meses.
      fr: Après impôts. S’il varie, prenez la moyenne des trois derniers mois.
    cost: 3
  partner_works:
    type: boolean
    when: has_partner
    otherwise: false
    label: {en: Your partner works, es: Su pareja trabaja, fr: Votre partenaire travaille}
    ask:
      en: Does your partner do any paid work?
      es: ¿Tiene su pareja algún trabajo remunerado?
      fr: Votre partenaire a-t-il ou elle un travail rémunéré ?
  partner_pay:
    type: number
    min: 0
    unit: GBP/month
    when: partner_works
    otherwise: 0
    label: {en: Your partner's pay, es: El sueldo de su pareja, fr: Le salaire de votre partenaire}
    ask:
      en: What is your partner's pay each month?
      es: ¿Cuánto cobra su pareja al mes?
      fr: Quel est le salaire de votre partenaire par mois ?
    help: {en: After tax., es: Después de impuestos., fr: Après impôts.}
    cost: 3
  has_other_income:
    type: boolean
    label: {en: You have other income, es: Tiene otros ingresos, fr: Vous avez d’autres revenus}
    ask:
      en: Does your household have any income apart from pay, such as a pension or rent from a lodger?
      es: ¿Tiene su hogar otros ingresos aparte del sueldo, como una pensión o el alquiler de una habitación?
      fr: Votre foyer a-t-il d’autres revenus que les salaires, comme une pension ou la location d’une chambre ?
    likelihood: 0.25
  other_income:
    type: number
    min: 0
    unit: GBP/month
    when: has_other_income
    otherwise: 0
    label: {en: Your other income, es: Sus otros ingresos, fr: Vos autres revenus}
    ask:
      en: How much is your household's income each month, apart from pay?
      es: ¿Cuánto ingresa su hogar al mes, aparte del sueldo?
      fr: Quels sont les revenus de votre foyer par mois, hors salaires ?
    cost: 3
  savings:
    type: number
    min: 0
    unit: GBP
    label: {en: Your savings, es: Sus ahorros, fr: Votre épargne}
    ask:
      en: How much does your household have in savings and investments?
      es: ¿Cuánto tiene su hogar en ahorros e inversiones?
      fr: À combien s’élèvent l’épargne et les placements de votre foyer ?
    cost: 3
  owns_other_property:
    type: boolean
    label:
      en: You own a property that you do not live in
      es: Tiene un inmueble en el que no vive
      fr: Vous possédez un bien immobilier que vous n’habitez pas
    ask:
      en: Does anyone in your household own a property that they do not live in?
      es: ¿Tiene alguien de su hogar un inmueble en el que no vive?
      fr: Un membre de votre foyer possède-t-il un bien immobilier qu’il n’habite pas ?
    likelihood: 0.05
  property_value:
    type: number
    min: 0
    unit: GBP
    when: owns_other_property
    otherwise: 0
    label:
      en: Value of your other property
      es: El valor de su otro inmueble
      fr: La valeur de votre autre bien
    ask:
      en: What is the property that you do not live in worth, less any mortgage?
      es: ¿Cuánto vale el inmueble en el que no vive, descontada la hipoteca?
      fr: Combien vaut le bien que vous n’habitez pas, déduction faite de tout emprunt ?
    cost: 4

constants:
  capital_limit:
    label: {en: capital limit, es: El límite de patrimonio, fr: Le plafond de patrimoine}
    value: 16000
    unit: GBP
  capital_ignored:
    label: {en: capital ignored, es: El patrimonio exento, fr: Le patrimoine exonéré}
    value: 6000
    unit: GBP
  child_rate:
    label: {en: child rate, es: El importe por hijo, fr: Le montant par enfant}
    value: 65
    unit: GBP/week
  disability_rate:
    label: {en: disability rate, es: El importe por discapacidad, fr: Le montant pour handicap}
    value: 35
    unit: GBP/week
  rent_cap:
    label: {en: rent cap, es: El tope de alquiler, fr: Le plafond de loyer}
    unit: GBP/week
    value:
      centre: {1: 190, 2: 240, 3: 300}
      suburbs: {1: 150, 2: 190, 3: 235}
      rural: {1: 120, 2: 155, 3: 190}

rules:
  age:
    value: years_between(born, today())
    label: {en: Your age, es: Su edad, fr: Votre âge}
  dependants:
    value: len(child for child in children if child.dependent)
    label:
      en: Children who depend on you
      es: El número de hijos a su cargo
      fr: Le nombre d’enfants à votre charge
  right_age:
    value: age < 66 and (age >= 18 or age >= 16 and (care_leaver or dependants > 0))
    label:
      en: You are of an age to claim
      es: Tiene edad para solicitarla
      fr: Vous avez l’âge requis
    source:
      en: Scheme rules, section 2
      es: Normas de la ayuda, apartado 2
      fr: Règlement de l’aide, section 2
  resident:
    value: lives_here and (status != "visa" or visa_allows_benefits) and not in_institution
    label:
      en: You meet the residence rules
      es: Cumple los requisitos de residencia
      fr: Vous remplissez les conditions de résidence
    source:
      en: Scheme rules, section 3
      es: Normas de la ayuda, apartado 3
      fr: Règlement de l’aide, section 3
  excluded_student:
    value: student and not disabled and dependants == 0
    label:
      en: You are a student who cannot claim
      es: Es estudiante sin derecho a la ayuda
      fr: Vos études vous excluent de l’aide
    source:
      en: Scheme rules, section 4
      es: Normas de la ayuda, apartado 4
      fr: Règlement de l’aide, section 4
  capital:
    value: savings + property_value
    label: {en: Your capital, es: Su patrimonio, fr: Votre patrimoine}
  can_claim:
    value: right_age and resident and not excluded_student and capital <= capital_limit
    label:
      en: You meet the basic conditions
      es: Cumple los requisitos básicos
      fr: Vous remplissez les conditions de base

  living_part:
    value: 145 if has_partner else 92 if age >= 25 or care_leaver else 73
    unit: GBP/week
    label:
      en: Part for living costs
      es: La parte de gastos básicos
      fr: La part pour la vie courante
    source:
      en: Scheme rules, section 6
      es: Normas de la ayuda, apartado 6
      fr: Règlement de l’aide, section 6
  children_part:
    value: >
      sum(child_rate + (disability_rate if child.disabled else 0)
          for child in children if child.dependent)
      + min(childcare * 0.85, 240)
    unit: GBP/week
    label: {en: Part for children, es: La parte por hijos, fr: La part pour les enfants}
    source:
      en: Scheme rules, section 7
      es: Normas de la ayuda, apartado 7
      fr: Règlement de l’aide, section 7
  needs_part:
    value: >
      (disability_rate if disabled or partner_disabled else 0)
      + (45 if caring_hours >= 35 else 0)
    unit: GBP/week
    label:
      en: Part for disability and caring
      es: La parte por discapacidad y cuidados
      fr: La part pour le handicap et l’aide
    source:
      en: Scheme rules, section 8
      es: Normas de la ayuda, apartado 8
      fr: Règlement de l’aide, section 8
  bedrooms:
    value: 1 if dependants == 0 else 2 if dependants <= 2 else 3
    label:
      en: Bedrooms allowed for
      es: El número de dormitorios reconocidos
      fr: Le nombre de chambres retenu
  housing_part:
    value: >
      rent if home != "private"
      else 0 if landlord_is_family
      else min(rent, rent_cap[area][bedrooms])
    unit: GBP/week
    label: {en: Part for housing, es: La parte de vivienda, fr: La part pour le logement}
    source:
      en: Scheme rules, section 9
      es: Normas de la ayuda, apartado 9
      fr: Règlement de l’aide, section 9
  full_amount:
    value: living_part + children_part + needs_part + housing_part
    label:
      en: Amount before income is counted
      es: El importe antes de descontar ingresos
      fr: Le montant avant déduction des revenus

  earnings:
    value: (pay + partner_pay) * 12 / 52
    unit: GBP/week
    label:
      en: Your household's weekly earnings
      es: Los sueldos semanales de su hogar
      fr: Les salaires hebdomadaires de votre foyer
  income_from_capital:
    value: max(capital - capital_ignored, 0) / 250
    unit: GBP/week
    label:
      en: Income assumed from your capital
      es: Los ingresos imputados a su patrimonio
      fr: Les revenus présumés de votre patrimoine
    source:
      en: Scheme rules, section 11
      es: Normas de la ayuda, apartado 11
      fr: Règlement de l’aide, section 11
  income_counted:
    value: >
      0.55 * max(earnings - (95 if dependants > 0 else 0), 0)
      + other_income * 12 / 52 + income_from_capital
    unit: GBP/week
    label:
      en: Income that is counted
      es: Sus ingresos computables
      fr: Vos revenus pris en compte
    source:
      en: Scheme rules, section 10
      es: Normas de la ayuda, apartado 10
      fr: Règlement de l’aide, section 10

  eligible:
    value: can_claim and income_counted < full_amount
    label: {en: Household support, es: Derecho a la ayuda, fr: Droit à l’aide}
    say:
      true:
        en: You can get household support.
        es: Puede recibir la ayuda al hogar.
        fr: Vous pouvez recevoir l’aide au foyer.
      false:
        en: You cannot get household support.
        es: No puede recibir la ayuda al hogar.
        fr: Vous ne pouvez pas recevoir l’aide au foyer.
    next_steps:
      true:
        en: |
          Gather proof of who you are, and of your income, savings and rent.
          Take it to the district office, with a copy of this result.
        es: |
          Reúna documentos que acrediten su identidad, sus ingresos, sus ahorros y su alquiler.
          Llévelos a la oficina del distrito, con una copia de este resultado.
        fr: |
          Réunissez les justificatifs de votre identité, de vos revenus, de votre épargne et de votre loyer.
          Apportez-les au bureau du district, avec une copie de ce résultat.
      false:
        en: Check again if your income, your savings or your household changes.
        es: Vuelva a comprobarlo si cambian sus ingresos, sus ahorros o su hogar.
        fr: Vérifiez de nouveau si vos revenus, votre épargne ou votre foyer changent.
  payment:
    value: round(full_amount - income_counted, 2) if eligible else 0
    unit: GBP/week
    label: {en: Your payment, es: Su pago, fr: Votre versement}

require:
  - value: born <= today()
    label:
      en: Your date of birth is not in the future
      es: La fecha de nacimiento no puede ser futura
      fr: La date de naissance ne peut pas être dans le futur

goal: [eligible, payment]

examples:
  - name: Too much capital settles it, whatever else is true
    today: 2026-06-01
    facts: {savings: 20000}
    expect: {eligible: false, payment: 0}
  - name: The day before an eighteenth birthday
    today: 2026-06-01
    facts: {born: 2008-06-02, care_leaver: false, children: []}
    expect: {eligible: false}
  - name: A working parent who rents
    today: 2026-06-01
    facts:
      born: 1990-03-14
      lives_here: true
      status: citizen
      in_institution: false
      disabled: false
      carer: false
      has_partner: false
      children:
        - {age: 4, disabled: false}
        - {age: 17, in_education: true, disabled: true}
      childcare: 100
      home: private
      rent: 210
      landlord_is_family: false
      area: suburbs
      works: true
      pay: 1300
      has_other_income: false
      savings: 7000
      owns_other_property: false
    expect: {full_amount: 532, income_counted: 116.75, payment: 415.25}
