import type { PageOutline } from '../../core/model/page-outline';

const MISSING =
  /^\W*(error\W*)?(404|410)\W*(error\W*)?$|\bnot found\W*(404\W*)?$|page.{0,30}(not (be )?found|does ?n.?t exist|does not exist|can.?t be found|no longer exists)|(can.?t|cannot|couldn.?t|could not) find (that|this|the) page|nicht gefunden|introuvable|non trouvée|no encontrad|não encontrad|non trovat|niet gevonden|nie znaleziono strony|не найдена|見つかりません|页面不存在/i;
const BLOCKED =
  /session (has )?(expired|ended|timed out)|(been|were|are) (logged|signed) out|(log|sign) ?in (again|required|to continue)|^\W*(please )?slow down\W*$|too many requests|rate limit (exceeded|reached)|try again (later|in)|temporarily (unavailable|blocked)|service unavailable|(down for|under) maintenance|^\W*(\d{3}\W*)?(forbidden|unauthori[sz]ed|internal server error)\W*$|something went wrong|before you continue|(value|respect|about) your privacy|^\W*we use cookies|cookie consent|sitzung.{0,10}abgelaufen|session.{0,3} expirée|sesión.{0,4} (caducad|expirad)|zu viele anfragen/i;

/** Returns the kind of notice that a heading or a title reads like. */
export function noticeIn(text: string): PageOutline['notice'] {
  return MISSING.test(text) ? 'missing' : BLOCKED.test(text) ? 'blocked' : undefined;
}
