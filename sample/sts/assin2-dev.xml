<?xml version='1.0' encoding='utf-8'?>
<entailment-corpus>
  <pair entailment="Entailment" id="1" similarity="5.0">
    <t>Uma garota está empinando uma pipa amarela</t>
    <h>Uma pipa amarela está sendo empinada por uma garota</h>
  </pair>
  <pair entailment="None" id="2" similarity="1.0">
    <t>Um lavrador está empilhando feno</t>
    <h>A impressora ficou sem tinta</h>
  </pair>
  <pair entailment="Entailment" id="3" similarity="4.1">
    <t>Dois rapazes estão subindo a escada com um sofá</t>
    <h>Dois rapazes estão carregando um móvel</h>
  </pair>
  <pair entailment="None" id="4" similarity="2.3">
    <t>Um gato está olhando a chuva</t>
    <h>Um gato está caçando uma mariposa</h>
  </pair>
  <pair entailment="Entailment" id="5" similarity="4.7">
    <t>O aeroporto fechou por causa da neblina</t>
    <h>A neblina causou o fechamento do aeroporto</h>
  </pair>
  <pair entailment="None" id="6" similarity="3.1">
    <t>Uma senhora está tricotando um cachecol</t>
    <h>Uma senhora está costurando uma saia</h>
  </pair>
  <pair entailment="None" id="7" similarity="1.5">
    <t>Um menino está subindo na goiabeira</t>
    <h>O garçom está servindo o suco</h>
  </pair>
  <pair entailment="None" id="8" similarity="3.7">
    <t>Muita gente está esperando diante do teatro</t>
    <h>Há uma fila na bilheteria do teatro</h>
  </pair>
</entailment-corpus>
