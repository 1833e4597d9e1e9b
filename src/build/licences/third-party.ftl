<#-- Lists each library with its licence, and then gives the text of each licence once.
     The build fails on a library whose licence is not known here. -->
<#-- The names that poms use. Of a choice of licences, the first that matches is taken. -->
<#assign names = {
  "Apache-2.0": "apache.*2",
  "EPL-2.0": "(epl|eclipse public).*2",
  "CDDL-1.1": "cddl",
  "0BSD": "0bsd",
  "BSD-2-Clause": "bsd.2.clause",
  "BSD-3-Clause": "bsd",
  "MIT": "\\bmit\\b",
  "Unicode-3.0": "unicode-3"
}>
<#-- What the poms of these libraries leave out. -->
<#assign licences = {"datasketches-memory": "Apache-2.0", "oro": "Apache-1.1"}>
<#assign copyrights = {
  "asm": "2000-2011 INRIA, France Telecom",
  "jline-terminal": "2002-2023, the original author(s) of JLine",
  "progressbar": "2015-2020 Tongfei Chen"
}>
<#assign used = {}>
<#function licenceOf library declared>
  <#list names as id, pattern>
    <#if declared?join(" ")?matches(".*" + pattern + ".*", "i")><#return id></#if>
  </#list>
  <#return licences[library.artifactId]>
</#function>
<#function holderOf library>
  <#return copyrights[library.artifactId]!(library.organization.name)!
      library.developers?map(each -> each.name!each.id!"")?join(", ")>
</#function>
<#macro libraries scope>
  <#list dependencyMap?filter(each -> each.getKey().artifact.scope == scope) as entry>
    <#local library = entry.getKey() id = licenceOf(library, entry.getValue())>
    <#assign used = used + {id: true}>
${library.groupId}:${library.artifactId}:${library.version}
    Copyright ${holderOf(library)?has_content?then(holderOf(library), "its authors")}
    Licence: ${id}<#if entry.getValue()?size gt 1> (it declares: ${entry.getValue()?join("; ")})</#if>
    <#if library.url??>
    Source: ${library.url}
    </#if>
  </#list>
</#macro>
Nimbus is distributed with the libraries below, each under its own licence.

In nimbus.jar, in part, and with their packages renamed:

<@libraries "compile"/>

In lib/ of the archive, unchanged. Their own notices are inside their jars, under META-INF/:

<@libraries "provided"/>
<#list used?keys?sort as id>
  <#assign json><#include "resources/stdlicenses/${id}.json" parse=false></#assign>

======== ${id} ========

${json?eval_json.licenseText}
</#list>
