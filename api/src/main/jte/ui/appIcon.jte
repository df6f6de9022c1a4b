@param String icon
@param String title
<%-- A glyph is one or two characters wide. A longer one is the name of an icon, for which the initial stands. --%>
!{boolean glyph = icon != null && icon.length() <= 16 && (icon.length() <= 2 || icon.chars().allMatch(c -> c > 127));}
<span class="app-icon" aria-hidden="true">
  ${glyph ? icon : Character.toString(title.codePointAt(0))}
  @if(icon != null && icon.regionMatches(true, 0, "https://", 0, 8))
    <img src="${icon}" alt="" loading="lazy" referrerpolicy="no-referrer">
  @endif
</span>
