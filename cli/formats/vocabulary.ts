/**
 * Every word that the readers know. Phrases are split by commas, and languages by bars: English, German, French,
 * Spanish, Portuguese, Japanese, Chinese. Case and accents do not matter; "…" stands for the records that a phrase names.
 */

/** Text as the vocabulary holds it: in lower case, without accents or full-width forms. */
export const plain = (text: string) =>
  /^[ -~]*$/.test(text)
    ? text.toLowerCase()
    : text
        .normalize("NFKD")
        .replace(/[\u0300-\u036f]/g, "")
        .normalize("NFC")
        .toLowerCase();

/** "accepté(e)" is both "accepte" and "acceptee", and "aceptad(o/a)" both "aceptado" and "aceptada". */
const words = (list: string) =>
  plain(list)
    .split(/[,|]/)
    .map((phrase) => phrase.trim())
    .flatMap((phrase) => {
      const [marked, endings] = /\((.+?)\)/.exec(phrase) ?? [];
      if (!marked || !endings) return [phrase];
      return (endings.includes("/") ? endings.split("/") : ["", endings]).map((end) => phrase.replace(marked, end));
    });

export const STATES = {
  proposed: words(`proposed, proposal, draft(ed), review, pending, open, wip, in progress, discussion, discussing, rfc,
    tbd, undecided, on hold, deferred, postponed, submitted, under consideration, idea, awaiting, unapproved, evaluation
    | vorgeschlagen, vorschlag, entwurf, offen, in prüfung, in arbeit, diskussion, ausstehend, zurückgestellt
    | proposé(e), proposition, brouillon, en cours, en attente, à l'étude, à valider, en revue
    | propuest(o/a), borrador, pendiente, en revisión, discusión, evaluación
    | propost(o/a), rascunho, pendente, em revisão, em análise,
    discussão, avaliação | 提案, 下書き, ドラフト, 検討中, レビュー中, 保留, 議論中, 承認待ち | 提议, 提議, 草案, 草稿, 待定, 拟议, 讨论中, 评审中, 审核中, 建议,
    待讨论`),
  accepted: words(`accepted, approved, implemented, adopted, decided, agreed, active, done, final, finalized, finalised,
    complete(d), resolved, ratified, in force, in effect, living
    | akzeptiert, angenommen, genehmigt, beschlossen, entschieden,
    umgesetzt, implementiert, freigegeben, aktiv, gültig | accepté(e), approuvé(e), adopté(e), validé(e), décidé(e),
    implémenté(e), acté(e), actif, en vigueur | aceptad(o/a), aprobad(o/a), adoptad(o/a), implementad(o/a), decidid(o/a),
    vigente, activ(o/a) | aceit(o/a/e), aprovad(o/a), adotad(o/a), ativ(o/a), em vigor
    | 承認, 採用, 採択, 受理, 受諾, 受け入れ, 決定, 確定, 合意, 実装済, 有効 | 接受, 批准, 采纳, 採納, 采用, 通过, 实施, 实现, 生效, 决定, 确认`),
  rejected:
    words(`rejected, withdrawn, declined, abandoned, cancel(led/ed), dropped, denied, refused, discarded, won't do
    | abgelehnt, verworfen, zurückgezogen | rejeté(e), refusé(e), abandonné(e), annulé(e)
    | rechazad(o/a), descartad(o/a), cancelad(o/a), retirad(o/a) | rejeitad(o/a), recusad(o/a)
    | 却下, 棄却, 否決, 否認, 不採用, 不承認, 取り下げ, 撤回 | 拒绝, 拒絕, 否决, 驳回`),
  deprecated: words(`deprecated, obsolete(d), retired, outdated, archived, inactive, revoked, reverted, no longer
    | veraltet, obsolet, überholt, ungültig | déprécié(e), caduc, caduque, périmé(e) | obsolet(o/a), deprecad(o/a), en desuso
    | depreciad(o/a), descontinuad(o/a) | 非推奨, 廃止, 無効, 破棄 | 弃用, 棄用, 废弃, 廢棄, 废止, 过时, 失效`),
  superseded: words(`superseded, superceded, superseeded, replaced | ersetzt, abgelöst | remplacé(e), supplanté(e)
    | reemplazad(o/a), sustituid(o/a), superad(o/a), supersedid(o/a)
    | substituíd(o/a), suplantad(o/a) | 置換, 置き換え, 差し替え, 代替 | 取代, 替代, 替换`),
};

export const LINKS = {
  supersedes:
    words(`supersedes, supercedes, superseeds, supersede, superseding, replaces, obsoletes | ersetzt, löst … ab
    | remplace | reemplaza, sustituye | substitui | …を置き換え, …を置換, …を廃止, 置き換え元 | 取代, 替代, 替换`),
  supersededBy: words(`superseded, superceded, superseeded, superseded by, superceded by, superseeded by, replaced by,
    replaced with, obsoleted by, deprecated by, in favo(r/ur) of, successor | ersetzt durch, ersetzt von, abgelöst durch,
    durch … ersetzt, durch … abgelöst, nachfolger | remplacé(e) par, supplanté(e) par | reemplazad(o/a) por,
    sustituid(o/a) por, superad(o/a) por, supersedid(o/a) por
    | substituíd(o/a) por, substituíd(o/a) pelo, substituíd(o/a) pela, suplantad(o/a) por
    | …により置(き換え/換), …によって置(き換え/換), …に置(き換え/換), …で置(き換え/換), …により廃止, 置換済み, 置き換え済み, 置き換え先, 後継
    | 被…(取代/替代/替换), 由…(取代/替代/替换), 被(取代/替代/替换)`),
  amends: words(`amends, extends, refines, clarifies, modifies | ergänzt, ändert, erweitert, präzisiert
    | amende, modifie, précise | enmienda, modifica | emenda, altera | …を(修正/改訂/補足) | 修订, 修正, 补充`),
  amendedBy: words(`amended, amended by, extended by, refined by, clarified by, modified by, updated by | ergänzt durch,
    geändert durch, erweitert durch, präzisiert durch, durch … ergänzt
    | amendé(e) par, modifié(e) par, complété(e) par, précisé(e) par
    | enmendad(o/a) por, modificad(o/a) por | emendad(o/a) por, alterad(o/a) por | …により(修正/改訂/補足) | 被…(修订/修正/补充)`),
  relatesTo:
    words(`relates to, related, related to, related adr(s), related decision(s), see also, depends on, builds on
    | siehe auch, verwandt, verwandte adrs, verwandte entscheidungen, bezug, bezogen auf
    | voir aussi, lié(e) à | relacionad(o/a) con,
    véase también | relacionad(o/a) com, ver também | 関連, 関連adr | 相关, 相关决策, 关联`),
};

/** Words that change the sense of a status word or link phrase. */
export const QUALIFIERS = {
  not: words(`not, never, no, non, isn't, hasn't, wasn't, nothing, be, if, once, when, until, unless, before, almost,
    will, would, should, get
    | nicht, noch, wird, falls | pas, jamais, sera, être, si | aún, sin, ser, será | não, ainda | 未, 不, 非 | 待, 尚未, 没有`),
  notAfter: words(`pending review, pending approval, subject to approval
    | 待ち, 前, 予定, 依頼, 申請, 中, されていな, されな, されず, していな, しない, せず, 見送 | 后, 後`),
  partly:
    words(`partially, partly, partial, in part, parts of, part is, parts are | teilweise | partiellement, en partie
    | parcialmente, en parte | em parte | 一部, 部分的に | 部分`),
  later: words(
    "now, later, then, since, but, and | jetzt, später | puis | luego, ahora | depois, agora | その後 | 已, 现已",
  ),
  itself: words(`this adr, this decision, this record, this document | diese(r/s) adr, diese entscheidung
    | cet(te) adr, cette décision | est(e/a) adr, esta decisión | esta decisão | このadr, この決定, 本adr | 本决策, 此决策`),
  is: words("is, was, has been | ist, wurde | est, a été | está, fue, ha sido | foi | は"),
  nothing:
    words(`n/a, na, none, nil, null, no, tbd, todo, unknown, not applicable, nothing | keine(r), nichts | aucun(e), néant
    | ningun(o/a) | nenhum(a) | なし, 無し | 无, 暂无`),
};

export const FIELDS = {
  id: words("id, uuid, adr id, decision id, identifier | kennung | identifiant | identificador"),
  number: words(
    "number, no, num, #, adr, adr no, adr number, ref | nummer, nr | numéro, n° | número | 番号 | 编号, 序号",
  ),
  title: words(`title, name, subject, topic, decision title, adr title | titel, thema | titre, sujet | título, asunto
    | assunto | タイトル, 件名, 題名 | 标题, 標題, 名称, 主题`),
  status: words(`status, state, current status, decision status, adr status, status history | zustand | statut, état
    | estado, estatus | situação | ステータス, 状態, 状況 | 状态, 狀態, 决策状态`),
  standing: words("standing"),
  date: words(`date, decision date, date of decision, decided, decided on, date decided, created, created on, created at,
    date created, creation date | datum, entscheidungsdatum, erstellt, erstellt am | date de décision, date de création,
    créé le | fecha, fecha de decisión, fecha de creación | data, data da decisão, data de criação, criado em
    | 日付, 日時, 決定日, 作成日 | 日期, 决策日期, 创建日期, 创建时间, 时间`),
  lastEdited:
    words(`last edited, last update(d), updated, updated at, updated on, modified, last modified | aktualisiert,
    zuletzt geändert | mise à jour | última actualización | última atualização | 更新日, 最終更新(日) | 更新日期, 更新时间, 最后更新`),
  author:
    words(`author(s), decider(s), decision maker(s), decided by, owner(s), decision owner(s), created by, proposed by,
    written by | autor(en), autorin, verfasser, entscheider, entscheidungsträger, verantwortlich | auteur(s), décideur(s),
    décisionnaire(s) | autor(es/a), decisor(es), responsable(s), tomadores de decisión | responsável, responsáveis,
    tomadores de decisão | 著者, 作成者, 決定者, 意思決定者, 起案(者), 提案者, 担当者 | 作者, 决策者, 决策人, 決策者, 负责人`),
  decision: words(`decision, decision outcome, decision text | entscheidung, beschluss | décision | decisión | decisão
    | 決定, 決定事項, 決定内容 | 决策, 决定, 決策`),
  factSheets: words(`fact sheet(s), affected system(s), affected application(s), affected component(s), systems,
    applications | betroffene systeme | systèmes concernés | sistemas afectados | sistemas afetados | 対象システム | 受影响的系统`),
  project: words("project | projekt | projet | proyecto | projeto | プロジェクト | 项目, 專案"),
  ...LINKS,
};

/** Headers that name a field only in a table, and only after those of `FIELDS`. */
export const COLUMNS = {
  decision: words("description, text, body, details, outcome | beschreibung | descripción | descrição | 説明 | 描述"),
  factSheets: words(
    "system, application, component(s) | anwendung, komponente(n) | système | sistema | システム | 系统",
  ),
  number: words("key"),
};

/** What opens a table's row of sums. */
export const TOTAL = words("total(s), grand total(s), subtotal(s), count | summe, gesamt | 合計 | 合计, 总计");

/** Headings that hold no field, but tell where in a record the reader is. */
export const SECTIONS = {
  context: words(`context, context and problem statement, background, problem, problem statement, summary, abstract,
    consequences | kontext, kontext und problemstellung, konsequenzen | contexte, contexte et énoncé du problème
    | contexto, consecuencias | consequências | コンテキスト, 背景, 文脈, 概要 | 上下文, 后果`),
  history:
    words(`changelog, change log, history, revision history, change history, revisions | historie, änderungshistorie
    | historique | historial | histórico | 変更履歴, 更新履歴, 履歴 | 变更记录, 变更历史, 修订历史`),
  metadata: words(
    "metadata, meta, details | metadaten | métadonnées | metadatos | metadados | メタデータ | 元数据, 基本信息",
  ),
  links: words(`links, references, more information | verweise, referenzen | liens | enlaces, referencias
    | リンク, 参考 | 链接`),
};

/** Words in the names of files that are no records. */
export const FILES = {
  template: words(
    "template(s), tmpl, skeleton | vorlage | modèle, gabarit | plantilla | modelo | テンプレート, 雛形 | 模板",
  ),
  index: words(`readme, index, toc, summary, contents, sidebar, contributing, changelog, license | inhalt, übersicht
    | sommaire | índice | leiame | 目次, 一覧 | 目录, 索引`),
};

/** Labels of the languages that always write the day before the month. */
export const DAY_FIRST = words("kontext, entscheidung | contexte, statut | contexto, fecha, estado | decisão");

export const MONTHS = new Map(
  [
    "january, jan | januar, jänner | janvier, janv | enero, ene | janeiro | 一月",
    "february, feb | februar | février, févr, fév | febrero | fevereiro | 二月",
    "march, mar | märz, maerz, mär, mrz | mars | marzo | março | 三月",
    "april, apr | avril, avr | abril, abr | 四月",
    "may | mai | mayo | maio | 五月",
    "june, jun | juni | juin | junio | junho | 六月",
    "july, jul | juli | juillet, juil | julio | julho | 七月",
    "august, aug | août | agosto, ago | 八月",
    "september, sept, sep | septembre | septiembre, setiembre | setembro, set | 九月",
    "october, oct | oktober, okt | octobre | octubre | outubro, out | 十月",
    "november, nov | novembre | noviembre | novembro | 十一月",
    "december, dec | dezember, dez | décembre | diciembre, dic | dezembro | 十二月",
  ].flatMap((names, index) => words(names).map((name) => [name, index + 1] as const)),
);
