<?xml version='1.0' encoding='utf-8'?>
<entailment-corpus>
  <pair entailment="Entailment" id="1" similarity="4.8">
    <t>Um oleiro está moldando uma tigela</t>
    <h>Um oleiro está fazendo uma tigela</h>
  </pair>
  <pair entailment="None" id="2" similarity="1.1">
    <t>A nadadora está ajeitando a touca</t>
    <h>O banco aumentou as tarifas</h>
  </pair>
  <pair entailment="None" id="3" similarity="3.4">
    <t>Um zelador está varrendo as folhas da entrada</t>
    <h>Um zelador está juntando folhas no gramado</h>
  </pair>
  <pair entailment="None" id="4" similarity="2.0">
    <t>Um bebê está sacudindo o chocalho</t>
    <h>Um bebê está bocejando no berço</h>
  </pair>
  <pair entailment="Entailment" id="5" similarity="4.5">
    <t>Um incêndio destruiu o velho moinho</t>
    <h>O moinho pegou fogo</h>
  </pair>
  <pair entailment="None" id="6" similarity="2.8">
    <t>Duas amigas estão jogando xadrez</t>
    <h>Duas amigas estão jogando peteca</h>
  </pair>
  <pair entailment="None" id="7" similarity="1.4">
    <t>Uma raposa está atravessando a pista</t>
    <h>O professor está apagando a lousa</h>
  </pair>
  <pair entailment="Entailment" id="8" similarity="4.0">
    <t>Um ciclista está remendando o pneu</t>
    <h>Alguém está consertando uma bicicleta</h>
  </pair>
  <pair entailment="Entailment" id="9" similarity="5.0">
    <t>A loja vende mapas usados</t>
    <h>Mapas usados são vendidos pela loja</h>
  </pair>
  <pair entailment="None" id="10" similarity="1.0">
    <t>Um monge está tocando o sino</t>
    <h>As exportações de soja dobraram</h>
  </pair>
  <pair entailment="Entailment" id="11" similarity="4.2">
    <t>Uma menina está colhendo morangos</t>
    <h>Uma criança está colhendo frutas</h>
  </pair>
  <pair entailment="None" id="12" similarity="2.1">
    <t>Um rapaz está passando a camisa</t>
    <h>Um rapaz está comprando um chapéu</h>
  </pair>
  <pair entailment="Entailment" id="13" similarity="4.6">
    <t>O rio alagou vários sítios</t>
    <h>Alguns sítios foram inundados pelo rio</h>
  </pair>
  <pair entailment="None" id="14" similarity="3.0">
    <t>A banda está ensaiando na garagem</t>
    <h>A banda está se apresentando no estádio</h>
  </pair>
  <pair entailment="None" id="15" similarity="1.6">
    <t>Uma foca está deitada na pedra</t>
    <h>Um turista está sentado no ônibus</h>
  </pair>
  <pair entailment="None" id="16" similarity="3.8">
    <t>Uma mãe está acendendo as velas do bolo</t>
    <h>Uma mãe está segurando um bolo com velas</h>
  </pair>
</entailment-corpus>
