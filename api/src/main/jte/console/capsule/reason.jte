@import dev.sepia.api.console.Frame
@import dev.sepia.core.storage.Identifier
@param Frame frame
@param String reason
@param boolean showIds = false
<%-- A sentence of the ledger's, with a link for each Run that it names. --%>
!{String[] parts = reason.splitWithDelimiters("\\brun" + Identifier.AFTER_PREFIX + "\\b", 0);}
@for(int index = 0; index < parts.length; index++)@if(index % 2 == 0)${parts[index]}@else<a href="${frame.url("/runs/" + parts[index])}">${showIds ? parts[index] : "the Run"}</a>@endif@endfor
