// Common given names from many languages, without accents. Names that are also common places or words are left out.
const NAMES = `aaron abdul adam adrian ahmad ahmed aisha alan alberto alejandro alessandro alex alexander ali alice alicia amanda amir amit
amy ana andrea andreas andrew angela anil ann anna anne anthony antonio arjun ashley ayse barbara ben benjamin beth bob brian bruno carl
carla carlos carmen carol caroline catherine charles chen chloe chris christian christine christopher claire claudia craig cristina dan
daniel daniela dave david deborah deepak dennis diana diego dmitri donna eduardo edward elena elizabeth ella emily emma eric erik eva
fatima felix fernando francesca francesco francisco frank gabriel gary george giovanni giulia giuseppe grace greg hannah hans harry hassan
heather helen henry hiroshi ian ibrahim igor irina isabel isabella ivan jack jacob james jan jane janet jason javier jean jeff jennifer
jessica joao joe john jonathan jorge jose joseph joshua juan julia julie karen kate katarzyna katherine kelly kenji kenneth kevin kim
klaus lars laura lauren li liam linda lisa luca lucas lucia lucy luis luke manuel marco margaret maria marie mario mark marta martin mary
matteo matthew megan mehmet mei melissa mia michael michelle miguel mike mohamed mohammed monica muhammad mustafa nancy natalia nicholas
nicolas nicole nina noah olga oliver olivia omar pablo paolo patricia patrick paul paula pedro peter philip pierre piotr pooja priya
rachel rafael rahul raj ravi rebecca ricardo richard robert roberto ruth ryan sam samantha samuel sandra sara sarah scott sean sergei
sharon simon sofia sophia sophie stefan stephanie stephen steve steven susan sven thomas tim timothy tom tony wei william yuki yusuf zoe`;

export const GIVEN_NAMES = new Set(NAMES.split(/\s+/));
