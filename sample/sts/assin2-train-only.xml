<?xml version='1.0' encoding='utf-8'?>
<entailment-corpus>
  <pair entailment="Entailment" id="1" similarity="5.0">
    <t>Um padeiro está amassando a massa do pão</t>
    <h>A massa do pão está sendo amassada por um padeiro</h>
  </pair>
  <pair entailment="None" id="2" similarity="1.2">
    <t>Uma vaca está pastando perto do rio</t>
    <h>Um rapaz está consertando o rádio</h>
  </pair>
  <pair entailment="None" id="3" similarity="3.6">
    <t>Um senhor está pintando a cerca de azul</t>
    <h>Um senhor está pintando o portão</h>
  </pair>
  <pair entailment="Entailment" id="4" similarity="4.6">
    <t>Duas meninas estão pulando corda no pátio</t>
    <h>Duas crianças estão pulando corda</h>
  </pair>
  <pair entailment="None" id="5" similarity="2.2">
    <t>Uma mulher está afinando a harpa</t>
    <h>Uma mulher está lavando a calçada</h>
  </pair>
  <pair entailment="Entailment" id="6" similarity="4.8">
    <t>O museu reabre na segunda-feira</t>
    <h>O museu volta a abrir na segunda-feira</h>
  </pair>
  <pair entailment="None" id="7" similarity="3.0">
    <t>Um garoto está alimentando os patos no lago</t>
    <h>Um garoto está pescando no lago</h>
  </pair>
  <pair entailment="None" id="8" similarity="1.0">
    <t>O preço do trigo caiu</t>
    <h>Um gatinho está escondido na bota</h>
  </pair>
  <pair entailment="Entailment" id="9" similarity="4.2">
    <t>Um idoso está cochilando na varanda</t>
    <h>Um homem está dormindo</h>
  </pair>
  <pair entailment="None" id="10" similarity="2.6">
    <t>A cozinheira está ralando coco</t>
    <h>A cozinheira está secando a panela</h>
  </pair>
  <pair entailment="Entailment" id="11" similarity="3.9">
    <t>A tempestade fechou três estradas</t>
    <h>Algumas estradas estão fechadas</h>
  </pair>
  <pair entailment="None" id="12" similarity="1.6">
    <t>Um bonde está cruzando a ponte</t>
    <h>Uma cabra está subindo o morro</h>
  </pair>
  <pair entailment="Entailment" id="13" similarity="5.0">
    <t>O elevador está quebrado</t>
    <h>O elevador não está funcionando</h>
  </pair>
  <pair entailment="None" id="14" similarity="3.3">
    <t>Um cachorro está cavando na areia</t>
    <h>Um cachorro está deitado na praia</h>
  </pair>
  <pair entailment="None" id="15" similarity="1.1">
    <t>A enfermeira está lendo a ficha</t>
    <h>As ondas estão batendo no cais</h>
  </pair>
  <pair entailment="Entailment" id="16" similarity="4.4">
    <t>Uma moça está regando os tomateiros</t>
    <h>Uma moça está regando plantas</h>
  </pair>
  <pair entailment="None" id="17" similarity="2.4">
    <t>O time perdeu a estreia</t>
    <h>O time contratou um goleiro</h>
  </pair>
  <pair entailment="Entailment" id="18" similarity="4.7">
    <t>A passagem vai subir em maio</t>
    <h>A passagem ficará mais cara em maio</h>
  </pair>
  <pair entailment="None" id="19" similarity="2.9">
    <t>Um homem está remando na lagoa</t>
    <h>Uma mulher está nadando na lagoa</h>
  </pair>
  <pair entailment="None" id="20" similarity="1.3">
    <t>Um papagaio está quebrando uma noz</t>
    <h>O mecânico está trocando o óleo</h>
  </pair>
  <pair entailment="Entailment" id="21" similarity="4.5">
    <t>Uma aluna está fazendo anotações na aula</t>
    <h>Uma aluna está escrevendo</h>
  </pair>
  <pair entailment="None" id="22" similarity="1.9">
    <t>A padaria abre às seis</t>
    <h>O concerto termina às dez</h>
  </pair>
  <pair entailment="None" id="23" similarity="3.5">
    <t>A prefeita inaugurou a biblioteca</t>
    <h>A prefeita visitou a biblioteca</h>
  </pair>
  <pair entailment="None" id="24" similarity="2.0">
    <t>As crianças estão montando uma barraca</t>
    <h>As crianças estão fazendo prova</h>
  </pair>
</entailment-corpus>
