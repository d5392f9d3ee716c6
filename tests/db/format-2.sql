-- The store of format-1.sql, as format 2 holds it. Never edit it.
PRAGMA application_id = 1212828760;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE candidates (
	form TEXT NOT NULL, 
	rank INTEGER NOT NULL, 
	hanja TEXT NOT NULL, 
	candidate_id INTEGER NOT NULL, 
	form_id INTEGER NOT NULL, 
	count INTEGER NOT NULL, 
	share FLOAT NOT NULL, 
	historical_rank INTEGER NOT NULL, 
	historical_share FLOAT NOT NULL, 
	n_hanja INTEGER NOT NULL, 
	n_hangul INTEGER NOT NULL, 
	verdict TEXT NOT NULL, 
	glossed INTEGER NOT NULL, 
	listed INTEGER NOT NULL, 
	compounds INTEGER NOT NULL, 
	modern_count INTEGER NOT NULL, 
	historical_count INTEGER NOT NULL, 
	surveyed INTEGER NOT NULL, 
	level INTEGER NOT NULL, 
	examples INTEGER NOT NULL, 
	parts_of_speech INTEGER NOT NULL, 
	user INTEGER NOT NULL, 
	spelling_of TEXT, 
	collocations TEXT, 
	sources TEXT NOT NULL, 
	ranks TEXT, 
	hangul_counts TEXT, 
	evidence TEXT, 
	variants TEXT, 
	sino_prior FLOAT GENERATED ALWAYS AS (CASE WHEN n_hanja + n_hangul THEN n_hanja / (n_hanja + n_hangul + 1.0) END) VIRTUAL, 
	PRIMARY KEY (form, rank)
)
 WITHOUT ROWID

;
INSERT INTO "candidates" VALUES('발전',1,'發電',0,0,0,0.564516,1,0.564516,3,0,'regular',0,1,0,0,0,0,1,0,0,1,NULL,NULL,'{"pairs:words":0}',NULL,NULL,NULL,NULL);
INSERT INTO "candidates" VALUES('발전',2,'發展',1,0,3,0.435484,2,0.435484,3,0,'generated',0,0,0,3,3,0,0,0,0,0,NULL,NULL,'{"corpus:news":3}',NULL,NULL,NULL,NULL);
INSERT INTO "candidates" VALUES('시장',1,'市場',2,1,3,1.0,1,1.0,3,0,'generated',0,0,0,3,3,0,0,0,0,0,NULL,NULL,'{"corpus:news":3}',NULL,NULL,NULL,'{"市塲":["corpus:news"]}');
INSERT INTO "candidates" VALUES('역사',1,'歷史',3,2,0,1.0,1,1.0,0,0,'regular',0,1,0,0,0,0,0,0,0,1,NULL,NULL,'{"pairs:words":0}',NULL,NULL,NULL,NULL);
INSERT INTO "candidates" VALUES('정부',1,'政府',4,3,3,1.0,1,1.0,3,3,'generated',0,0,0,3,3,0,0,0,0,0,NULL,NULL,'{"corpus:news":3}',NULL,'{"corpus:news":3}',NULL,NULL);
CREATE TABLE characters (
	character TEXT NOT NULL, 
	readings TEXT, 
	name_cost FLOAT, 
	words TEXT NOT NULL, 
	weights TEXT NOT NULL, 
	PRIMARY KEY (character)
);
INSERT INTO "characters" VALUES('',NULL,NULL,'{}','{}');
INSERT INTO "characters" VALUES('〇','영',NULL,'{}','{}');
INSERT INTO "characters" VALUES('乾','간',NULL,'{}','{}');
INSERT INTO "characters" VALUES('五',NULL,NULL,'{"五六月":["오뉴월",4]}','{}');
INSERT INTO "characters" VALUES('什','습',NULL,'{}','{}');
INSERT INTO "characters" VALUES('佐',NULL,NULL,'{"佐飯":["자반",4]}','{}');
INSERT INTO "characters" VALUES('保',NULL,NULL,'{"保寧":["보령",4]}','{}');
INSERT INTO "characters" VALUES('兜','도',NULL,'{}','{}');
INSERT INTO "characters" VALUES('內',NULL,NULL,'{"內人":["나인",4],"內諾":["내락",4]}','{}');
INSERT INTO "characters" VALUES('兩','냥',NULL,'{}','{}');
INSERT INTO "characters" VALUES('六',NULL,NULL,'{"六月":["유월",4]}','{}');
INSERT INTO "characters" VALUES('初',NULL,NULL,'{"初八日":["초파일",4]}','{}');
INSERT INTO "characters" VALUES('則','즉',NULL,'{}','{}');
INSERT INTO "characters" VALUES('十',NULL,NULL,'{"十方":["시방",4],"十月":["시월",4],"十王":["시왕",4]}','{}');
INSERT INTO "characters" VALUES('南',NULL,NULL,'{"南無":["나무",4]}','{}');
INSERT INTO "characters" VALUES('反','번',NULL,'{}','{}');
INSERT INTO "characters" VALUES('受',NULL,NULL,'{"受諾":["수락",4]}','{}');
INSERT INTO "characters" VALUES('史','사',NULL,'{}','{}');
INSERT INTO "characters" VALUES('否','비',NULL,'{}','{}');
INSERT INTO "characters" VALUES('喜',NULL,NULL,'{"喜怒":["희로",4]}','{}');
INSERT INTO "characters" VALUES('單','선',NULL,'{}','{}');
INSERT INTO "characters" VALUES('回',NULL,NULL,'{"回數":["횟수",4]}','{}');
INSERT INTO "characters" VALUES('困',NULL,NULL,'{"困難":["곤란",4]}','{}');
INSERT INTO "characters" VALUES('場','장',NULL,'{}','{}');
INSERT INTO "characters" VALUES('大',NULL,NULL,'{"大怒":["대로",4]}','{}');
INSERT INTO "characters" VALUES('契',NULL,NULL,'{"契丹":["거란",4]}','{}');
INSERT INTO "characters" VALUES('娑',NULL,NULL,'{"娑婆":["사바",4]}','{}');
INSERT INTO "characters" VALUES('婆','바',NULL,'{}','{}');
INSERT INTO "characters" VALUES('孝',NULL,NULL,'{"孝寧":["효령",4]}','{}');
INSERT INTO "characters" VALUES('宜',NULL,NULL,'{"宜寧":["의령",4]}','{}');
INSERT INTO "characters" VALUES('富',NULL,NULL,'{"富寧":["부령",4]}','{}');
INSERT INTO "characters" VALUES('寒',NULL,NULL,'{"寒暖":["한란",4]}','{}');
INSERT INTO "characters" VALUES('寥','료',NULL,'{}','{}');
INSERT INTO "characters" VALUES('寺','시',NULL,'{}','{}');
INSERT INTO "characters" VALUES('射','야',NULL,'{}','{}');
INSERT INTO "characters" VALUES('展','전',NULL,'{}','{}');
INSERT INTO "characters" VALUES('屬','촉',NULL,'{}','{}');
INSERT INTO "characters" VALUES('差','치',NULL,'{}','{}');
INSERT INTO "characters" VALUES('市','시',NULL,'{}','{}');
INSERT INTO "characters" VALUES('布',NULL,NULL,'{"布施":["보시",4]}','{}');
INSERT INTO "characters" VALUES('帖','체',NULL,'{}','{}');
INSERT INTO "characters" VALUES('幀','탱',NULL,'{}','{}');
INSERT INTO "characters" VALUES('府','부',NULL,'{}','{}');
INSERT INTO "characters" VALUES('庫',NULL,NULL,'{"庫間":["곳간",4]}','{}');
INSERT INTO "characters" VALUES('彌',NULL,NULL,'{"彌撒":["미사",4]}','{}');
INSERT INTO "characters" VALUES('徵','치',NULL,'{}','{}');
INSERT INTO "characters" VALUES('快',NULL,NULL,'{"快諾":["쾌락",4]}','{}');
INSERT INTO "characters" VALUES('推','퇴',NULL,'{}','{}');
INSERT INTO "characters" VALUES('摩',NULL,NULL,'{"摩訶":["마하",4]}','{}');
INSERT INTO "characters" VALUES('政','정',NULL,'{}','{}');
INSERT INTO "characters" VALUES('敦',NULL,NULL,'{"敦寧":["돈령",4]}','{}');
INSERT INTO "characters" VALUES('數',NULL,NULL,'{"數字":["숫자",4]}','{}');
INSERT INTO "characters" VALUES('於',NULL,NULL,'{"於乎":["오호",4],"於戱":["오희",4]}','{}');
INSERT INTO "characters" VALUES('智',NULL,NULL,'{"智異山":["지리산",4]}','{}');
INSERT INTO "characters" VALUES('曝','포',NULL,'{}','{}');
INSERT INTO "characters" VALUES('會',NULL,NULL,'{"會寧":["회령",4]}','{}');
INSERT INTO "characters" VALUES('月',NULL,NULL,'{"月氏":["월지",4]}','{}');
INSERT INTO "characters" VALUES('朝','조',NULL,'{}','{}');
INSERT INTO "characters" VALUES('木',NULL,NULL,'{"木瓜":["모과",4]}','{}');
INSERT INTO "characters" VALUES('枳','기',NULL,'{}','{}');
INSERT INTO "characters" VALUES('梓','자',NULL,'{}','{}');
INSERT INTO "characters" VALUES('棒','방',NULL,'{}','{}');
INSERT INTO "characters" VALUES('槌','추',NULL,'{}','{}');
INSERT INTO "characters" VALUES('武',NULL,NULL,'{"武寧":["무령",4]}','{}');
INSERT INTO "characters" VALUES('歪','의',NULL,'{}','{}');
INSERT INTO "characters" VALUES('歷','력',NULL,'{"歷史":["역사",2]}','{}');
INSERT INTO "characters" VALUES('水',NULL,NULL,'{"水刺":["수라",4],"水剌":["수라",4]}','{}');
INSERT INTO "characters" VALUES('波','바',NULL,'{"波羅蜜":["바라밀",4]}','{}');
INSERT INTO "characters" VALUES('湛','잠',NULL,'{}','{}');
INSERT INTO "characters" VALUES('漢',NULL,NULL,'{"漢拏":["한라",4]}','{}');
INSERT INTO "characters" VALUES('父','보',NULL,'{}','{}');
INSERT INTO "characters" VALUES('牡',NULL,NULL,'{"牡丹":["모란",4]}','{}');
INSERT INTO "characters" VALUES('率','수',NULL,'{}','{}');
INSERT INTO "characters" VALUES('琴',NULL,NULL,'{"琴瑟":["금실",4]}','{}');
INSERT INTO "characters" VALUES('畵','획',NULL,'{}','{}');
INSERT INTO "characters" VALUES('發','발',NULL,'{"發電":["발전",2]}','{}');
INSERT INTO "characters" VALUES('白',NULL,NULL,'{"白川":["배천",4]}','{}');
INSERT INTO "characters" VALUES('盟',NULL,NULL,'{"盟誓":["맹세",4]}','{}');
INSERT INTO "characters" VALUES('綏','유',NULL,'{}','{}');
INSERT INTO "characters" VALUES('緝','즙',NULL,'{}','{}');
INSERT INTO "characters" VALUES('縊','의',NULL,'{}','{}');
INSERT INTO "characters" VALUES('纛','둑',NULL,'{}','{}');
INSERT INTO "characters" VALUES('肺',NULL,NULL,'{"肺炎":["폐렴",4]}','{}');
INSERT INTO "characters" VALUES('般',NULL,NULL,'{"般若":["반야",4]}','{}');
INSERT INTO "characters" VALUES('茶',NULL,NULL,'{"茶床":["찻상",4],"茶房":["찻방",4],"茶欌":["찻장",4],"茶盞":["찻잔",4],"茶盤":["찻반",4],"茶鍾":["찻종",4]}','{}');
INSERT INTO "characters" VALUES('菩',NULL,NULL,'{"菩提":["보리",4]}','{}');
INSERT INTO "characters" VALUES('衰','최',NULL,'{}','{}');
INSERT INTO "characters" VALUES('覆','부',NULL,'{}','{}');
INSERT INTO "characters" VALUES('許',NULL,NULL,'{"許諾":["허락",4]}','{}');
INSERT INTO "characters" VALUES('訶','하',NULL,'{}','{}');
INSERT INTO "characters" VALUES('論',NULL,NULL,'{"論難":["논란",4]}','{}');
INSERT INTO "characters" VALUES('諦','제',NULL,'{}','{}');
INSERT INTO "characters" VALUES('諸','저',NULL,'{}','{}');
INSERT INTO "characters" VALUES('議',NULL,NULL,'{"議論":["의논",4]}','{}');
INSERT INTO "characters" VALUES('貰',NULL,NULL,'{"貰房":["셋방",4]}','{}');
INSERT INTO "characters" VALUES('賁','비',NULL,'{}','{}');
INSERT INTO "characters" VALUES('車',NULL,NULL,'{"車間":["찻간",4]}','{}');
INSERT INTO "characters" VALUES('載',NULL,NULL,'{"載寧":["재령",4]}','{}');
INSERT INTO "characters" VALUES('輯','즙',NULL,'{}','{}');
INSERT INTO "characters" VALUES('退',NULL,NULL,'{"退間":["툇간",4]}','{}');
INSERT INTO "characters" VALUES('遍','변',NULL,'{}','{}');
INSERT INTO "characters" VALUES('道',NULL,NULL,'{"道場":["도량",4]}','{}');
INSERT INTO "characters" VALUES('遯','돈',NULL,'{}','{}');
INSERT INTO "characters" VALUES('邯','한',NULL,'{}','{}');
INSERT INTO "characters" VALUES('酵','교',NULL,'{}','{}');
INSERT INTO "characters" VALUES('醵','거',NULL,'{}','{}');
INSERT INTO "characters" VALUES('釵','차',NULL,'{}','{}');
INSERT INTO "characters" VALUES('鏃','촉',NULL,'{}','{}');
INSERT INTO "characters" VALUES('陀','다',NULL,'{"陀羅尼":["다라니",4]}','{}');
INSERT INTO "characters" VALUES('電','전',NULL,'{}','{}');
INSERT INTO "characters" VALUES('頉','탈',NULL,'{}','{}');
INSERT INTO "characters" VALUES('食','사',NULL,'{}','{}');
INSERT INTO "characters" VALUES('飡','찬',NULL,'{}','{}');
INSERT INTO "characters" VALUES('騈','변',NULL,'{}','{}');
INSERT INTO "characters" VALUES('鮮','선',NULL,'{}','{}');
CREATE TABLE completions (
	prefix TEXT NOT NULL, 
	era TEXT NOT NULL, 
	place INTEGER NOT NULL, 
	form TEXT NOT NULL, 
	PRIMARY KEY (prefix, era, place)
)
 WITHOUT ROWID

;
CREATE TABLE documents (
	bucket INTEGER NOT NULL, 
	keys BLOB NOT NULL, 
	PRIMARY KEY (bucket)
);
INSERT INTO "documents" VALUES(8,X'94E4F345CA664000');
INSERT INTO "documents" VALUES(2152,X'146C23B2D2514043');
INSERT INTO "documents" VALUES(3959,X'7C9C47E6BEFABC7B');
CREATE TABLE examples (
	sense_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (sense_id, number)
)
 WITHOUT ROWID

;
CREATE TABLE hangul_words (
	form TEXT NOT NULL, 
	level INTEGER NOT NULL, 
	examples INTEGER NOT NULL, 
	parts_of_speech INTEGER NOT NULL, 
	modern_hangul INTEGER NOT NULL, 
	PRIMARY KEY (form)
)
 WITHOUT ROWID

;
CREATE TABLE hard_words (
	form TEXT NOT NULL, 
	tokens INTEGER NOT NULL, 
	baseline FLOAT NOT NULL, 
	PRIMARY KEY (form)
)
 WITHOUT ROWID

;
CREATE TABLE hun (
	character TEXT NOT NULL, 
	syllable TEXT NOT NULL, 
	hun TEXT NOT NULL, 
	source TEXT NOT NULL, 
	PRIMARY KEY (character, syllable)
)
 WITHOUT ROWID

;
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value JSON NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('fingerprint','"94b8ffad8f6ce1ee0dd26c0827f3bbd5"');
INSERT INTO "meta" VALUES('recipe','{"contact":null,"extends":null,"holdout":[],"sources":[{"commercial":true,"kind":"unihan","licence":"Unicode License v3","name":"unihan","path":"Unihan_Readings.txt"},{"commercial":false,"kind":"pairs","licence":"unstated","name":"pairs:words","path":"words.csv"},{"commercial":false,"kind":"corpus","licence":"unstated","name":"corpus:news","path":"news.jsonl"}],"thresholds":{"max_length":16,"min_count":3},"variants":{"fold":{},"keep":[]},"weights":{"compounds":1.0,"corpus":1.0,"dictionary":1.0,"gloss":0.6},"words":{"add":[],"block":[],"pin":[]}}');
INSERT INTO "meta" VALUES('labels','[{"layer":"dictionary","name":"pairs:words","source":"pairs:words","weight":1.0,"era":null},{"layer":"corpus","name":"corpus:news","source":"corpus:news","weight":1.0,"era":null}]');
INSERT INTO "meta" VALUES('figures','{"ambiguous_baseline":1.0,"ambiguous_forms":1,"ambiguous_share":0.3333,"candidates":5,"forms":4,"hard_baseline":null,"hard_forms":0,"hard_share":0.0,"prior_histogram":[0,0,0,0,1,0,0,2,0,0],"rejected_pairs":1,"tokens":9}');
INSERT INTO "meta" VALUES('hints','{}');
INSERT INTO "meta" VALUES('surnames','{"丁":"정","丘":"구","于":"우","任":"임","何":"하","余":"여","俞":"유","傅":"부","元":"원","全":"전","兪":"유","具":"구","劉":"유","千":"천","卓":"탁","南":"남","卜":"복","卞":"변","印":"인","史":"사","吉":"길","吳":"오","呂":"여","周":"주","咸":"함","唐":"당","嚴":"엄","太":"태","夫":"부","奇":"기","奉":"봉","姚":"요","姜":"강","孔":"공","孟":"맹","孫":"손","安":"안","宋":"송","宣":"선","尙":"상","尹":"윤","崔":"최","康":"강","庾":"유","廉":"염","延":"연","張":"장","彭":"팽","徐":"서","愼":"신","慶":"경","成":"성","戴":"대","房":"방","文":"문","方":"방","明":"명","昔":"석","晉":"진","景":"경","曹":"조","曺":"조","曾":"증","朱":"주","朴":"박","李":"이","杜":"두","林":"임","柳":"유","桂":"계","梁":"양","楊":"양","權":"권","段":"단","殷":"은","毛":"모","江":"강","池":"지","沈":"심","河":"하","洪":"홍","溫":"온","潘":"반","片":"편","牟":"모","玄":"현","玉":"옥","王":"왕","琴":"금","甘":"감","田":"전","申":"신","白":"백","皮":"피","盧":"노","睦":"목","石":"석","禹":"우","秋":"추","秦":"진","程":"정","羅":"나","胡":"호","芮":"예","范":"범","葉":"섭","董":"동","蔡":"채","蔣":"장","蕭":"소","薛":"설","蘇":"소","表":"표","袁":"원","裴":"배","裵":"배","許":"허","諸":"제","謝":"사","賀":"하","賈":"가","趙":"조","車":"차","辛":"신","邊":"변","邢":"형","郭":"곽","都":"도","鄧":"등","鄭":"정","金":"김","錢":"전","鍾":"종","閔":"민","陰":"음","陳":"진","陶":"도","陸":"육","韓":"한","顧":"고","馬":"마","馮":"풍","高":"고","魏":"위","魚":"어","魯":"노","黃":"황","龍":"용"}');
INSERT INTO "meta" VALUES('exceptions','{"丹":[["牡丹","모란","customary"],["契丹","거란","customary"]],"乎":[["於乎","오호","customary"]],"五":[["五六月","오뉴월","customary"]],"人":[["內人","나인","customary"]],"佐":[["佐飯","자반","customary"]],"保":[["保寧","보령","customary"]],"內":[["內諾","내락","customary"],["內人","나인","customary"]],"八":[["初八日","초파일","customary"]],"六":[["六月","유월","customary"],["五六月","오뉴월","customary"]],"初":[["初八日","초파일","customary"]],"刺":[["水刺","수라","customary"]],"剌":[["水剌","수라","customary"]],"十":[["十王","시왕","customary"],["十月","시월","customary"],["十方","시방","customary"]],"南":[["南無","나무","customary"]],"受":[["受諾","수락","customary"],["受諾","수낙","northern"]],"喜":[["喜怒","희로","customary"],["喜怒","희노","northern"]],"回":[["回數","횟수","saisiot"]],"困":[["困難","곤란","customary"],["困難","곤난","northern"]],"場":[["道場","도량","customary"]],"大":[["大怒","대로","customary"],["大怒","대노","northern"]],"契":[["契丹","거란","customary"]],"娑":[["娑婆","사바","customary"]],"婆":[["娑婆","사바","customary"]],"字":[["數字","숫자","saisiot"]],"孝":[["孝寧","효령","customary"]],"宜":[["宜寧","의령","customary"]],"富":[["富寧","부령","customary"]],"寒":[["寒暖","한란","customary"]],"寧":[["宜寧","의령","customary"],["會寧","회령","customary"],["保寧","보령","customary"],["載寧","재령","customary"],["富寧","부령","customary"],["武寧","무령","customary"],["孝寧","효령","customary"],["敦寧","돈령","customary"]],"尼":[["陀羅尼","다라니","customary"]],"山":[["智異山","지리산","customary"]],"川":[["白川","배천","customary"]],"布":[["布施","보시","customary"]],"床":[["茶床","찻상","saisiot"]],"庫":[["庫間","곳간","saisiot"]],"彌":[["彌撒","미사","customary"]],"快":[["快諾","쾌락","customary"]],"怒":[["大怒","대로","customary"],["喜怒","희로","customary"],["大怒","대노","northern"],["喜怒","희노","northern"]],"戱":[["於戱","오희","customary"]],"房":[["貰房","셋방","saisiot"],["茶房","찻방","saisiot"]],"拏":[["漢拏","한라","customary"]],"提":[["菩提","보리","customary"]],"摩":[["摩訶","마하","customary"]],"撒":[["彌撒","미사","customary"]],"敦":[["敦寧","돈령","customary"]],"數":[["數字","숫자","saisiot"],["回數","횟수","saisiot"]],"方":[["十方","시방","customary"]],"於":[["於乎","오호","customary"],["於戱","오희","customary"]],"施":[["布施","보시","customary"]],"日":[["初八日","초파일","customary"]],"智":[["智異山","지리산","customary"]],"暖":[["寒暖","한란","customary"]],"會":[["會寧","회령","customary"]],"月":[["六月","유월","customary"],["五六月","오뉴월","customary"],["十月","시월","customary"],["月氏","월지","customary"]],"木":[["木瓜","모과","customary"]],"欌":[["茶欌","찻장","saisiot"]],"武":[["武寧","무령","customary"]],"氏":[["月氏","월지","customary"]],"水":[["水剌","수라","customary"],["水刺","수라","customary"]],"波":[["波羅蜜","바라밀","customary"]],"漢":[["漢拏","한라","customary"]],"炎":[["肺炎","폐렴","customary"]],"無":[["南無","나무","customary"]],"牡":[["牡丹","모란","customary"]],"王":[["十王","시왕","customary"]],"琴":[["琴瑟","금실","customary"]],"瑟":[["琴瑟","금실","customary"]],"瓜":[["木瓜","모과","customary"]],"異":[["智異山","지리산","customary"]],"白":[["白川","배천","customary"]],"盞":[["茶盞","찻잔","saisiot"]],"盟":[["盟誓","맹세","customary"]],"盤":[["茶盤","찻반","saisiot"]],"羅":[["陀羅尼","다라니","customary"],["波羅蜜","바라밀","customary"]],"肺":[["肺炎","폐렴","customary"]],"般":[["般若","반야","customary"]],"若":[["般若","반야","customary"]],"茶":[["茶盞","찻잔","saisiot"],["茶鍾","찻종","saisiot"],["茶床","찻상","saisiot"],["茶盤","찻반","saisiot"],["茶房","찻방","saisiot"],["茶欌","찻장","saisiot"]],"菩":[["菩提","보리","customary"]],"蜜":[["波羅蜜","바라밀","customary"]],"許":[["許諾","허락","customary"],["許諾","허낙","northern"]],"訶":[["摩訶","마하","customary"]],"誓":[["盟誓","맹세","customary"]],"論":[["論難","논란","customary"],["議論","의논","customary"],["論難","논난","northern"]],"諾":[["許諾","허락","customary"],["受諾","수락","customary"],["快諾","쾌락","customary"],["內諾","내락","customary"],["許諾","허낙","northern"],["受諾","수낙","northern"]],"議":[["議論","의논","customary"]],"貰":[["貰房","셋방","saisiot"]],"車":[["車間","찻간","saisiot"]],"載":[["載寧","재령","customary"]],"退":[["退間","툇간","saisiot"]],"道":[["道場","도량","customary"]],"鍾":[["茶鍾","찻종","saisiot"]],"間":[["庫間","곳간","saisiot"],["車間","찻간","saisiot"],["退間","툇간","saisiot"]],"陀":[["陀羅尼","다라니","customary"]],"難":[["困難","곤란","customary"],["論難","논란","customary"],["困難","곤난","northern"],["論難","논난","northern"]],"飯":[["佐飯","자반","customary"]]}');
INSERT INTO "meta" VALUES('origins','{}');
INSERT INTO "meta" VALUES('evidence','[]');
CREATE TABLE rejected (
	form TEXT NOT NULL, 
	hanja TEXT NOT NULL, 
	source TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	reason TEXT NOT NULL, 
	alignment TEXT, 
	PRIMARY KEY (form, hanja, source)
)
 WITHOUT ROWID

;
INSERT INTO "rejected" VALUES('고려','朝鮮','pairs:words',0,'mismatch','朝≠고 鮮≠려');
CREATE TABLE senses (
	sense_id INTEGER NOT NULL, 
	form TEXT NOT NULL, 
	hanja TEXT, 
	pos TEXT, 
	level TEXT, 
	field TEXT, 
	definition TEXT, 
	language TEXT, 
	example_count INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	PRIMARY KEY (sense_id)
);
INSERT INTO "senses" VALUES(0,'발전','發電',NULL,NULL,NULL,'making electricity','en',0,'pairs:words');
CREATE TABLE sources (
	name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	location TEXT NOT NULL, 
	version TEXT, 
	checksum TEXT NOT NULL, 
	licence TEXT NOT NULL, 
	commercial BOOLEAN NOT NULL, 
	read INTEGER NOT NULL, 
	kept INTEGER NOT NULL, 
	skipped JSON NOT NULL, 
	rejected JSON NOT NULL, 
	malformed JSON NOT NULL, 
	era TEXT, 
	PRIMARY KEY (name)
);
INSERT INTO "sources" VALUES('unihan','unihan','Unihan_Readings.txt',NULL,'e541d10f85df61742b0abcf0845bef5879a6c731c1a109053c7bbd4522e6a826','Unicode License v3',1,11,11,'{}','{}','[]',NULL);
INSERT INTO "sources" VALUES('pairs:words','pairs','words.csv',NULL,'deacc022646b8a5bfcfae14540c3db4bfbacfeabec48139adafeb4e8f5a28d2d','unstated',0,3,2,'{}','{"mismatch":1}','[]',NULL);
INSERT INTO "sources" VALUES('corpus:news','corpus','news.jsonl',NULL,'543c59f95a5ee9796cadc3069335b4acd8b00879e30370419bdd5b3047bbbf0e','unstated',0,3,3,'{}','{}','[]',NULL);
CREATE TABLE spellings (
	model TEXT NOT NULL, 
	hangul TEXT NOT NULL, 
	counts TEXT NOT NULL, 
	PRIMARY KEY (model, hangul)
)
 WITHOUT ROWID

;
INSERT INTO "spellings" VALUES('word','','{"":16}');
INSERT INTO "spellings" VALUES('word','발','{"發":3}');
INSERT INTO "spellings" VALUES('word','발전','{"發展":2,"發電":1}');
INSERT INTO "spellings" VALUES('word','부','{"府":2}');
INSERT INTO "spellings" VALUES('word','사','{"史":1}');
INSERT INTO "spellings" VALUES('word','시','{"市":2}');
INSERT INTO "spellings" VALUES('word','시장','{"市場":2}');
INSERT INTO "spellings" VALUES('word','역','{"歷":1}');
INSERT INTO "spellings" VALUES('word','역사','{"歷史":1}');
INSERT INTO "spellings" VALUES('word','장','{"場":2}');
INSERT INTO "spellings" VALUES('word','전','{"展":2,"電":1}');
INSERT INTO "spellings" VALUES('word','정','{"政":2}');
INSERT INTO "spellings" VALUES('word','정부','{"政府":2}');
CREATE TABLE variants (
	variant TEXT NOT NULL, 
	standard TEXT NOT NULL, 
	evidence TEXT NOT NULL, 
	folded BOOLEAN NOT NULL, 
	PRIMARY KEY (variant)
)
 WITHOUT ROWID

;
INSERT INTO "variants" VALUES('塲','場','table',1);
CREATE INDEX senses_by_form ON senses (form);
CREATE INDEX rejected_by_hanja ON rejected (hanja);
CREATE VIEW forms AS
SELECT form, hanja AS first_hanja, n_hanja, n_hangul, sino_prior, hangul_counts, form_id
FROM candidates WHERE rank = 1;
COMMIT;
